package dev.annals.internal.source.read.xport;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFormat;
import dev.annals.internal.source.read.sas.SasDisplayFormats;
import dev.annals.internal.source.read.sas.SasUserFormats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The descriptions of a data set's variables, and the longer names and labels that version 8 adds.
 */
final class XportVariables {
  private static final int NAME = 8;
  private static final int LABEL = 40;
  private static final int FORMAT = 8;
  private static final int LONG_NAME_AT = 88;
  private static final int LONG_NAME = 32;
  private static final int USUAL_SIZE = 140;
  private static final int VAX_SIZE = 136;
  private static final int TEXT = 2;

  private final ByteCursor in;
  private final FileText text;

  /**
   * A variable. Its short name and label may be cut within a character, so they stay bytes until it
   * is known whether long ones replace them.
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Variable(boolean isText, int width, byte[] name, byte[] label, String format) {}

  XportVariables(ByteCursor in, FileText text) {
    this.in = in;
    this.text = text;
  }

  /** Reads from the member's header up to that of its rows. */
  List<RowColumn> read(SasUserFormats formats) throws IOException {
    XportCard member = XportCard.read(in);
    int size = member.number(74, 78) == VAX_SIZE ? VAX_SIZE : USUAL_SIZE;
    int count =
        RowFormat.checkColumns(
            XportCard.read(in.skip(3 * XportCard.LENGTH)).require("NAM").number(48, 58));
    List<Variable> variables = new ArrayList<>();
    while (variables.size() < count) {
      variables.add(variable(size, member.is("MEMBV8")));
    }
    XportCard.align(in);
    applyLongLabels(variables);
    List<RowColumn> columns = new ArrayList<>();
    long offset = 0;
    for (Variable variable : variables) {
      String name = text.of(variable.name(), "the name of column " + (columns.size() + 1));
      if (variable.width() < 1 || (!variable.isText() && variable.width() > Double.BYTES)) {
        throw UnreadableSource.damaged(name + " has an impossible width");
      }
      columns.add(
          new RowColumn(
              name,
              text.label(variable.label(), "the label of " + name),
              RowFormat.checkRowLength(offset),
              variable.width(),
              variable.isText() ? ColumnStorage.TEXT : ColumnStorage.DOUBLE,
              SasDisplayFormats.dateEncoding(variable.format()),
              formats.codes(variable.format())));
      offset += variable.width();
    }
    return columns;
  }

  private Variable variable(int size, boolean longNames) throws IOException {
    long start = in.position();
    boolean isText = in.u16() == TEXT;
    int width = in.skip(2).u16();
    byte[] name = in.skip(2).bytes(NAME);
    byte[] label = in.bytes(LABEL);
    String format = in.raw(FORMAT);
    byte[] longName = in.seek(start + LONG_NAME_AT).bytes(LONG_NAME);
    in.seek(start + size);
    return new Variable(
        isText, width, longNames && (longName[0] | ' ') != ' ' ? longName : name, label, format);
  }

  /** Applies the long names, labels and formats that may follow the descriptions. */
  private void applyLongLabels(List<Variable> variables) throws IOException {
    long start = in.position();
    XportCard card = XportCard.read(in);
    if (!card.is("LABELV")) {
      in.seek(start);
      return;
    }
    boolean hasFormats = card.is("LABELV9");
    // Writers differ in how many digits of the header hold the count.
    boolean countFits = card.count() > 0 && card.count() <= variables.size();
    for (long left = countFits ? card.count() : card.number(48, 53); left > 0; left--) {
      int index = in.u16() - 1;
      if (index < 0 || index >= variables.size()) {
        throw UnreadableSource.damaged("a label belongs to no variable");
      }
      int nameLength = in.u16();
      int labelLength = in.u16();
      int formatLength = hasFormats ? in.u16() : 0;
      int informatLength = hasFormats ? in.u16() : 0;
      Variable was = variables.get(index);
      byte[] name = in.bytes(nameLength);
      byte[] label = in.bytes(labelLength);
      String format = in.raw(formatLength);
      in.skip(informatLength);
      variables.set(
          index,
          new Variable(
              was.isText(),
              was.width(),
              name.length == 0 ? was.name() : name,
              label,
              format.isBlank() ? was.format() : format));
    }
    XportCard.align(in);
  }
}
