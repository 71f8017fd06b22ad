package dev.annals.internal.source.read.xport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SheetChooser;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.PlainRows;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowFormat;
import dev.annals.internal.source.read.sas.SasUserFormats;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** SAS transport files, versions 5 and 8. They record no encoding. */
public final class XportFormat extends RowFormat {

  public XportFormat() {
    super(
        FileSignatures.XPORT,
        "xport",
        List.of(".xpt", ".xpt5", ".xpt8", ".v8xpt", ".xport"),
        SettingGroup.ENCODING,
        SettingGroup.SPECIAL_MISSING,
        SettingGroup.CATALOGS,
        SettingGroup.SHEET);
  }

  @Override
  public List<SheetEntry> sheets(Path file) throws IOException {
    FileSignatures.expect(file, FileSignatures.XPORT);
    try (FileChannel channel = FileChannel.open(file)) {
      return XportMember.all(RandomAccessBytes.of(channel)).stream()
          .map(member -> new SheetEntry(member.name(), true))
          .toList();
    }
  }

  @Override
  protected RowFile describe(SourceInput input, RandomAccessBytes bytes, ReadSettings settings)
      throws IOException {
    FileText text = new FileText(input, settings, settings.charset().or(() -> Optional.of(UTF_8)));
    List<XportMember> members = XportMember.all(bytes);
    XportMember member =
        members.get(
            SheetChooser.choose(
                members.stream().map(XportMember::name).toList(),
                settings,
                "data set",
                text::warn));
    ByteCursor in = new ByteCursor(bytes, ByteOrder.BIG_ENDIAN).seek(member.start());
    List<RowColumn> columns =
        new XportVariables(in, text).read(new SasUserFormats(input, settings, text));
    int rowLength = checkRowLength(columns.stream().mapToLong(RowColumn::width).sum());
    long declared = XportCard.read(in).require("OBS").count();
    long start = in.position();
    long rows = member.rows(in, rowLength, declared);
    return new RowFile(
        text,
        columns,
        rowLength,
        rowLength,
        OptionalLong.of(rows),
        PlainRows.divider(bytes, start, rows, rowLength, XportRows::new));
  }
}
