package dev.annals.internal.read.sas;

import dev.annals.internal.read.ReadSettings;
import dev.annals.internal.read.vector.TextDecoder;
import dev.annals.internal.report.BadInput;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** An open data set, and all that its header and metadata say. */
record SasFile(
    Path path,
    FileChannel channel,
    Header header,
    Metadata metadata,
    Charset charset,
    List<SasColumn> columns,
    List<String> warnings) {
  private static final int MAX_TEXT = 1 << 16;

  static SasFile read(Path path, FileChannel channel, ReadSettings settings) throws IOException {
    Header header = Header.read(channel);
    Metadata metadata = Metadata.read(new Pages(channel, header), header);
    Charset charset =
        settings.charset().orElseGet(() -> SasCharsets.require(header.encoding(), path));
    SasFile file =
        new SasFile(path, channel, header, metadata, charset, new ArrayList<>(), new ArrayList<>());
    SasCharsets.declared(header.encoding())
        .filter(declared -> !declared.equals(charset))
        .ifPresent(
            declared ->
                file.warnings.add(
                    "it was read as "
                        + charset.name()
                        + ", as asked, though its header says "
                        + declared.name()));
    TextDecoder decoder = new TextDecoder(charset, MAX_TEXT);
    for (int i = 0; i < metadata.columnCount; i++) {
      file.columns.add(file.column(i, decoder));
    }
    return file;
  }

  int rowLength() {
    return (int) metadata.rowLength;
  }

  /** The rows that are not deleted. */
  long rows() {
    return metadata.rowCount - metadata.deletedCount;
  }

  TextDecoder textDecoder() {
    return new TextDecoder(charset, columns.stream().mapToInt(SasColumn::width).max().orElse(0));
  }

  private SasColumn column(int index, TextDecoder decoder) {
    String name = text(metadata.names, index, "the name of column " + (index + 1), decoder);
    String label = text(metadata.labels, index, "the label of " + name, decoder);
    String format = text(metadata.formats, index, "the format of " + name, decoder);
    Metadata.Attributes place = metadata.attributes.get(index);
    boolean fits =
        place.offset() >= 0
            && place.width() >= 0
            && place.offset() <= metadata.rowLength - place.width();
    if (!fits || (!place.isText() && (place.width() < 2 || place.width() > Double.BYTES))) {
      throw Metadata.damaged(name + " does not fit in a row");
    }
    return new SasColumn(
        name,
        label.isEmpty() ? null : label,
        (int) place.offset(),
        place.width(),
        place.isText() ? Storage.TEXT : DisplayFormats.storage(format));
  }

  private String text(
      List<Metadata.Reference> references, int index, String what, TextDecoder decoder) {
    byte[] bytes =
        metadata.text(index < references.size() ? references.get(index) : Metadata.Reference.NONE);
    String text = decoder.string(bytes, 0, bytes.length);
    if (decoder.outcome() == TextDecoder.Outcome.UNDECODABLE) {
      throw BadInput.encoding(path, what, charset);
    }
    if (decoder.outcome() == TextDecoder.Outcome.CUT) {
      warnings.add(what + " ends in the middle of a character, which was left out");
    }
    return text.replace("\0", "");
  }
}
