package dev.annals.internal.source.discover;

import dev.annals.AnnalsException;
import dev.annals.ReadOptions;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Opens a source where there is no store to work in. */
public final class SourceOpener {

  /** Reads what is wanted from an open source. */
  @FunctionalInterface
  public interface SourceQuery<T> {
    T read(SourceReading reading, ReadSettings settings, ReadContext context) throws IOException;
  }

  private SourceOpener() {}

  /** Opens the source, runs the query and closes it. A failure names the source. */
  public static <T> T at(FoundSource source, ReadOptions options, SourceQuery<T> query) {
    ReadSettings settings = source.settings(ReadSettings.DEFAULT, options);
    try {
      // Only its owner can open this folder. It is used for what has to be unpacked or recoded.
      Path scratch = Files.createTempDirectory("annals");
      try (ReadContext context = new ReadContext(scratch);
          UnpackedSource unpacked = source.unpack(context);
          SourceReading reading =
              FormatRegistry.open(source.format(), unpacked.input(), settings, context)) {
        return query.read(reading, settings, context);
      } finally {
        FolderRemoval.delete(scratch);
      }
    } catch (IOException | AnnalsException e) {
      throw Phrases.about(source.path(), e);
    }
  }
}
