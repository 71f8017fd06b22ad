package dev.annals.internal.source.read.spss;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.ByteCursor;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.PlainRows;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** SPSS system files: plain, compressed by bytecodes, or those compressed again with zlib. */
public final class SpssFormat extends RowFormat {

  public SpssFormat() {
    super(FileSignatures.SPSS, "spss", List.of(".sav", ".zsav"), SettingGroup.ENCODING);
  }

  /** Revision 1 corrected the labels and missing codes of dates and times. */
  @Override
  public int revision() {
    return 1;
  }

  @Override
  public boolean mayHaveMisread(Path file) {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteCursor in = new ByteCursor(RandomAccessBytes.of(channel), ByteOrder.LITTLE_ENDIAN);
      SpssHeader.read(in);
      return SpssVariables.hasCodedDates(new SpssRecords(in));
    } catch (IOException | UnreadableSource goneOrPacked) {
      return true;
    }
  }

  @Override
  protected RowFile describe(SourceInput input, RandomAccessBytes bytes, ReadSettings settings)
      throws IOException {
    ByteCursor in = new ByteCursor(bytes, ByteOrder.LITTLE_ENDIAN);
    SpssHeader header = SpssHeader.read(in);
    SpssRecords records = new SpssRecords(in);
    SpssExtensions extensions = new SpssExtensions(records.extensions, in.order());
    FileText text =
        new FileText(
            input,
            settings,
            extensions.encoding().flatMap(name -> FileText.declared(name, input, settings)));
    int rowLength = checkRowLength((long) records.slots * Long.BYTES);
    OptionalLong rows = header.rows() >= 0 ? OptionalLong.of(header.rows()) : extensions.rows();
    Supplier<SpssCells> cells = () -> new SpssCells(header.order(), extensions.systemMissing());
    RowFile.Divider divider =
        switch (header.compression()) {
          case NONE ->
              PlainRows.divider(
                  bytes,
                  in.position(),
                  plainRows(in.remaining(), rowLength, rows),
                  rowLength,
                  span -> cells.get().of(span));
          case BYTECODES ->
              new BytecodeIndex(() -> bytes, in.position(), header, records.slots, cells);
          case ZLIB ->
              new BytecodeIndex(
                  ZlibBlocks.read(bytes, in)::inflated, 0, header, records.slots, cells);
        };
    return new RowFile(
        text,
        new SpssVariables(records, extensions, text).columns(),
        rowLength,
        rowLength,
        rows,
        divider);
  }

  /**
   * Counts the rows of a file that is not compressed. Any beyond the declared count are included,
   * so that a wrong count is noticed.
   */
  private static long plainRows(long bytes, int rowLength, OptionalLong declared) {
    return declared.isPresent()
        ? Math.max(declared.getAsLong(), bytes / rowLength)
        : (bytes + rowLength - 1) / rowLength;
  }
}
