package dev.annals.internal.source.read.stata;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.Input;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.Setting;
import dev.annals.internal.source.read.Signatures;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.Bytes;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.PlainRows;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Stata data sets, from format 102 to 119. */
public final class StataFormat extends RowFormat {

  public StataFormat() {
    super(Signatures.STATA);
  }

  @Override
  public String kind() {
    return "stata";
  }

  @Override
  public List<String> extensions() {
    return List.of(".dta");
  }

  @Override
  public Set<Setting> settings() {
    return Set.of(Setting.ENCODING, Setting.SPECIAL_MISSING);
  }

  @Override
  protected RowFile describe(Input input, FileChannel channel, ReadSettings settings)
      throws IOException {
    Bytes bytes = Bytes.of(channel);
    ByteCursor in = new ByteCursor(bytes, ByteOrder.LITTLE_ENDIAN);
    Header header = Header.read(in);
    Release release = header.release();
    FileText text =
        new FileText(input, settings, Optional.of(UTF_8).filter(unused -> release.isUnicode()));
    Variables variables = new Variables(in, header);
    long start = in.position();
    int rowLength = checkRowLength(variables.rowLength());
    long end = start + header.rows() * rowLength;
    LongTexts texts = new LongTexts(bytes, header, end);
    RowFile.Divider divider =
        PlainRows.divider(
            bytes,
            start,
            header.rows(),
            rowLength,
            span -> new StataRows(span, header, variables.longTexts(), texts));
    long textBytes = release.isTagged() ? header.labelsAt() - end : 0;
    List<RowColumn> columns = variables.columns(text, ValueLabels.read(in.seek(end), header, text));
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
