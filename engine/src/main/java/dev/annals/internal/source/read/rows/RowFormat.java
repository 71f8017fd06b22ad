package dev.annals.internal.source.read.rows;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;

/** A format whose rows are all of one length once they are decompressed. */
public abstract class RowFormat extends SourceFormat {
  /** The most columns that are read. Stata has at most 120,000, and the others no limit. */
  private static final int MAX_COLUMNS = 120_000;

  private static final int MAX_ROW_BYTES = 64 << 20;

  private final String signature;

  protected RowFormat(
      String signature, String kind, List<String> extensions, SettingGroup... settings) {
    super(kind, extensions, settings);
    this.signature = signature;
  }

  /** Reads what the file says of its columns. */
  protected abstract RowFile describe(
      SourceInput input, RandomAccessBytes bytes, ReadSettings settings) throws IOException;

  /** Opens the bytes to describe, and refuses a file that is not of this format. */
  protected FileChannel channel(SourceInput input, ReadContext context) throws IOException {
    FileSignatures.expect(input.file(), signature);
    return FileChannel.open(input.file());
  }

  @Override
  public final SourceReading open(SourceInput input, ReadSettings settings, ReadContext context)
      throws IOException {
    FileChannel channel = channel(input, context);
    try {
      RowFile file = describe(input, RandomAccessBytes.of(channel), settings);
      return new RowReading(file, channel, settings, context);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  public static int checkColumns(long count) {
    if (count == 0) {
      throw new UnreadableSource("the data set has no variables");
    }
    if (count < 0 || count > MAX_COLUMNS) {
      throw new UnreadableSource(
          "it has more than the " + Phrases.count(MAX_COLUMNS, "column") + " that Annals reads");
    }
    return (int) count;
  }

  public static int checkRowLength(long bytes) {
    if (bytes > MAX_ROW_BYTES) {
      throw new UnreadableSource(
          "its rows are longer than the "
              + Phrases.count(MAX_ROW_BYTES, "byte")
              + " that Annals reads");
    }
    return (int) bytes;
  }
}
