package dev.annals.testing;

import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Writes a data set of a SAS transport file for tests. A cell is a number, a string, null, or the
 * letter of a missing value.
 */
public final class XptBuilder {
  private record Column(String name, boolean isText, int width, String format, String label) {}

  private final boolean version8;
  private final String name;
  private final List<Column> columns = new ArrayList<>();
  private final BinaryBuilder rows = new BinaryBuilder(ByteOrder.BIG_ENDIAN);
  private int count;

  public XptBuilder(int version, String name) {
    this.version8 = version == 8;
    this.name = name;
  }

  public XptBuilder number(String column, String format, String label) {
    columns.add(new Column(column, false, 8, format, label));
    return this;
  }

  public XptBuilder text(String column, int width) {
    columns.add(new Column(column, true, width, "", ""));
    return this;
  }

  public XptBuilder row(Object... cells) {
    for (int i = 0; i < cells.length; i++) {
      if (columns.get(i).isText()) {
        rows.blank(Objects.toString(cells[i], ""), columns.get(i).width());
      } else {
        rows.number(
            cells[i] instanceof Number number
                ? ibm(number.doubleValue())
                : (long) (cells[i] instanceof Character letter ? letter : '.') << 56,
            8);
      }
    }
    count++;
    return this;
  }

  /** Returns the bytes of a library that holds this data set and any others. */
  public byte[] bytes(XptBuilder... others) {
    BinaryBuilder out = new BinaryBuilder(ByteOrder.BIG_ENDIAN);
    head(out, "LIBRARY", "LIBV8", "").blank("SAS", 160);
    Stream.concat(Stream.of(this), Stream.of(others)).forEach(member -> member.write(out));
    return out.array();
  }

  private void write(BinaryBuilder out) {
    head(out, "MEMBER", "MEMBV8", "000000000000000001600000000140");
    head(out, "DSCRPTR", "DSCPTV8", "").blank("SAS", 8).blank(name, 152);
    head(out, "NAMESTR", "NAMSTV8", String.format(Locale.ROOT, "%010d%020d", columns.size(), 0));
    for (Column column : columns) {
      out.number(column.isText() ? 2 : 1, 2)
          .zeros(2)
          .number(column.width(), 2)
          .zeros(2)
          .blank(column.name(), 8)
          .blank(column.label(), 40)
          .blank(column.format(), 8)
          .zeros(24)
          .blank(version8 ? column.name() : "", 32)
          .zeros(20);
    }
    out.alignTo(80, ' ');
    if (version8) {
      head(out, "", "LABELV8", String.format(Locale.ROOT, "%05d", columns.size()));
      for (int i = 0; i < columns.size(); i++) {
        Column column = columns.get(i);
        out.number(i + 1, 2)
            .number(column.name().length(), 2)
            .number(column.label().length(), 2)
            .put(column.name() + column.label());
      }
    }
    head(
            out.alignTo(80, ' '),
            "OBS",
            "OBSV8",
            version8 ? String.format(Locale.ROOT, "%15d", count) : "0".repeat(30))
        .put(rows.array())
        .alignTo(80, ' ');
  }

  private BinaryBuilder head(BinaryBuilder out, String in5, String in8, String numbers) {
    return out.put("HEADER RECORD*******")
        .blank(version8 ? in8 : in5, 8)
        .put("HEADER RECORD!!!!!!!")
        .blank(numbers, 32);
  }

  private static long ibm(double value) {
    int power = Math.floorDiv(Math.getExponent(value), 4) + 1;
    return value == 0
        ? 0
        : (value < 0 ? Long.MIN_VALUE : 0)
            | (power + 64L) << 56
            | (long) Math.scalb(Math.abs(value), 56 - 4 * power);
  }
}
