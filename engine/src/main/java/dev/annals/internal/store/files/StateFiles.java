package dev.annals.internal.store.files;

import static dev.annals.internal.base.message.UserNotice.failure;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.NoticeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads and writes the small JSON files under {@code .annals}. */
public final class StateFiles {
  private StateFiles() {}

  /** Returns the file's content, or nothing if there is no such file. */
  public static <T> Optional<T> read(Path file, TypeToken<T> type) throws IOException {
    try {
      return Files.exists(file)
          ? Optional.of(new Gson().fromJson(Files.readString(file), type))
          : Optional.empty();
    } catch (RuntimeException e) {
      throw new NoticeException(
          failure("damaged-state", file, " is damaged. Delete it, and run annals build -o STORE"),
          e);
    }
  }

  public static void write(Path file, Object content) throws IOException {
    DurableFiles.write(file, PartProvenance.json(content));
  }
}
