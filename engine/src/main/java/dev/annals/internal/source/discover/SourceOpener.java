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
import java.util.function.UnaryOperator;

/** Opens a source where there is no store to work in. */
public final class SourceOpener {

  /** Something to find out. */
  @FunctionalInterface
  public interface Look<T> {
    T at(SourceReading reading, ReadSettings settings, ReadContext bench) throws IOException;
  }

  private SourceOpener() {}

  /** A failure names the source, with its cause in the caller's words. */
  public static <T> T at(
      FoundSource source, ReadOptions options, Look<T> look, UnaryOperator<String> wording) {
    ReadSettings settings = source.settings(ReadSettings.DEFAULT, options);
    try {
      // Only its owner can open this folder. It is used for what has to be unpacked or recoded.
      Path scratch = Files.createTempDirectory("annals");
      try (ReadContext bench = new ReadContext(scratch);
          UnpackedSource unpacked = source.unpack(bench);
          SourceReading reading =
              FormatRegistry.open(source.format(), unpacked.input(), settings, bench)) {
        return look.at(reading, settings, bench);
      } finally {
        FolderRemoval.delete(scratch);
      }
    } catch (IOException | AnnalsException e) {
      throw new AnnalsException(
          source.path() + ": " + wording.apply(Phrases.cause(e, source.path())), e);
    }
  }
}
