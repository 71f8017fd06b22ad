package dev.annals.internal.source.read.stata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.PlainRows;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Stata data sets, from format 102 to 119. */
public final class StataFormat extends RowFormat {

  public StataFormat() {
    super(
        FileSignatures.STATA,
        "stata",
        List.of(".dta"),
        SettingGroup.ENCODING,
        SettingGroup.SPECIAL_MISSING);
  }

  @Override
  protected RowFile describe(SourceInput input, RandomAccessBytes bytes, ReadSettings settings)
      throws IOException {
    ByteCursor in = new ByteCursor(bytes, ByteOrder.LITTLE_ENDIAN);
    StataHeader header = StataHeader.read(in);
    StataRelease release = header.release();
    FileText text =
        new FileText(input, settings, Optional.of(UTF_8).filter(unused -> release.isUnicode()));
    StataVariables variables = new StataVariables(in, header);
    long start = in.position();
    int rowLength = checkRowLength(variables.rowLength());
    long end = start + header.rows() * rowLength;
    StataLongTexts texts = new StataLongTexts(bytes, header, end);
    RowFile.Divider divider =
        PlainRows.divider(
            bytes,
            start,
            header.rows(),
            rowLength,
            span -> new StataRows(span, header, variables.longTexts(), texts));
    long textBytes = release.isTagged() ? header.labelsAt() - end : 0;
    List<RowColumn> columns =
        variables.columns(text, StataValueLabels.read(in.seek(end), header, text));
    return new RowFile(
        text,
        columns,
        rowLength,
        rowLength + textBytes / Math.max(1, header.rows()),
        OptionalLong.of(header.rows()),
        rowsEach -> {
          texts.index();
          return divider.divide(rowsEach);
        });
  }
}
