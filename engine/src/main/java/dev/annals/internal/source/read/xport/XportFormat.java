package dev.annals.internal.source.read.xport;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.Input;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.Setting;
import dev.annals.internal.source.read.Signatures;
import dev.annals.internal.source.read.Tables;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.Bytes;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.PlainRows;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowFormat;
import dev.annals.internal.source.read.sas.UserFormats;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** SAS transport files, versions 5 and 8. They record no encoding. */
public final class XportFormat extends RowFormat {

  public XportFormat() {
    super(Signatures.XPORT);
  }

  @Override
  public String kind() {
    return "xport";
  }

  @Override
  public List<String> extensions() {
    return List.of(".xpt", ".xpt5", ".xpt8", ".v8xpt", ".xport");
  }

  @Override
  public Set<Setting> settings() {
    return Set.of(Setting.ENCODING, Setting.SPECIAL_MISSING, Setting.CATALOGS, Setting.SHEET);
  }

  @Override
  protected RowFile describe(Input input, FileChannel channel, ReadSettings settings)
      throws IOException {
    Bytes bytes = Bytes.of(channel);
    FileText text = new FileText(input, settings, settings.charset().or(() -> Optional.of(UTF_8)));
    List<Member> members = Member.all(bytes);
    Member member =
        members.get(
            Tables.choose(
                members.stream().map(Member::name).toList(),
                settings.sheet(),
                "data set",
                text::warn));
    ByteCursor in = new ByteCursor(bytes, ByteOrder.BIG_ENDIAN).seek(member.start());
    List<RowColumn> columns = new Namestrs(in, text).read(new UserFormats(input, settings, text));
    int rowLength = checkRowLength(columns.stream().mapToLong(RowColumn::width).sum());
    long declared = Card.read(in).require("OBS").count();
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
