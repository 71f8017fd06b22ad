package dev.annals.internal.source.discover;

import dev.annals.AnnalsException;
import dev.annals.ReadOptions;
import dev.annals.internal.base.io.Folders;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.source.formats.Formats;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.Reading;
import dev.annals.internal.source.read.Workbench;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;

/** Opens a source where there is no store to work in. */
public final class Peek {

  /** Something to find out. */
  @FunctionalInterface
  public interface Look<T> {
    T at(Reading reading, ReadSettings settings, Workbench bench) throws IOException;
  }

  private Peek() {}

  /** A failure names the source, with its cause in the caller's words. */
  public static <T> T at(
      Source source, ReadOptions options, Look<T> look, UnaryOperator<String> wording) {
    ReadSettings settings = source.settings(ReadSettings.DEFAULT, options);
    try {
      // Only its owner can open this folder. It is used for what has to be unpacked or recoded.
      Path scratch = Files.createTempDirectory("annals");
      try (Workbench bench = new Workbench(scratch);
          Unpacked unpacked = source.unpack(bench);
          Reading reading = Formats.open(source.format(), unpacked.input(), settings, bench)) {
        return look.at(reading, settings, bench);
      } finally {
        Folders.delete(scratch);
      }
    } catch (IOException | AnnalsException e) {
      throw new AnnalsException(
          source.path() + ": " + wording.apply(Words.cause(e, source.path())), e);
    }
  }
}
