package dev.annals.internal.base.io;

import dev.annals.AnnalsException;
import dev.annals.internal.base.message.Phrases;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.UUID;

/** A file that the user asked for. It appears whole, and replaces another only if allowed. */
public final class OutputFile {
  /** Writes the file's content to another path. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Path draft) throws IOException;
  }

  /** Writes the file's rows to another path, and returns their number. */
  @FunctionalInterface
  public interface Counted {
    long writeTo(Path draft) throws IOException;
  }

  private final Path path;

  /** Refuses at once, before any work is done. */
  public OutputFile(Path path, boolean overwrite) {
    this.path = path;
    if (Files.isDirectory(path)) {
      throw new AnnalsException(path + " is a folder");
    }
    if (Files.exists(path) && !overwrite) {
      throw exists(path);
    }
  }

  public static AnnalsException exists(Path path) {
    return new AnnalsException(path + " exists already. --overwrite replaces it");
  }

  /**
   * A new name for a hidden folder of work within the folder, so on its disk and with its access
   * rights.
   */
  public static Path drafts(Path folder) {
    return folder.toAbsolutePath().resolve(".annals-" + UUID.randomUUID());
  }

  public void write(Content content) {
    make(
        draft -> {
          content.writeTo(draft);
          return 0;
        });
  }

  public long make(Counted content) {
    Path absolute = path.toAbsolutePath();
    Path drafts = drafts(Objects.requireNonNull(absolute.getParent()));
    try {
      try {
        Path draft = Files.createDirectories(drafts).resolve(absolute.getFileName());
        long rows = content.writeTo(draft);
        publish(draft, absolute);
        return rows;
      } finally {
        FolderRemoval.delete(drafts);
      }
    } catch (IOException e) {
      throw Phrases.about(path, e);
    }
  }

  private void publish(Path draft, Path absolute) throws IOException {
    try {
      DurableFiles.move(draft, absolute);
    } catch (FileSystemException e) {
      if (Files.exists(absolute)) {
        throw inUse(path, e);
      }
      throw e;
    }
  }

  /** Windows does not replace a file that a program has open. */
  public static AnnalsException inUse(Path path, FileSystemException cause) {
    return new AnnalsException(
        path
            + " cannot be replaced. Close it in Excel or whatever has it open, or name another"
            + " file",
        cause);
  }
}
