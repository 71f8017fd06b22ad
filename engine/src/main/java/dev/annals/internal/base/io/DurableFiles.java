package dev.annals.internal.base.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNull;

import com.sun.nio.file.ExtendedOpenOption;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/**
 * The steps by which lasting files change. Each happens whole or not at all, and waits about two
 * seconds for a file that another program, such as a virus scanner, has locked.
 */
public final class DurableFiles {
  /** Is told of each step before it is taken, and can fail it. */
  @FunctionalInterface
  public interface StepObserver {
    void before(String step, Path file) throws IOException;
  }

  /** Empty except in tests, which cut a command short at each step in turn. */
  public static final List<StepObserver> OBSERVERS = new CopyOnWriteArrayList<>();

  private static final Duration FIRST_PAUSE = Duration.ofMillis(15);
  private static final Duration LAST_PAUSE = Duration.ofSeconds(1);

  /** Something that changes a file. */
  @FunctionalInterface
  public interface FileAction {
    void run() throws IOException;
  }

  private DurableFiles() {}

  /** Moves a file over whatever is at the place, once its bytes are on the disk. */
  public static Path move(Path file, Path place) throws IOException {
    Path folder = Files.createDirectories(requireNonNull(place.getParent()));
    try {
      step("move", place, () -> rename(file, place));
    } catch (AtomicMoveNotSupportedException onAnotherDisk) {
      Path copy = Files.copy(file, draftOf(place), REPLACE_EXISTING);
      step("move", place, () -> rename(copy, place));
      delete(file);
    }
    try (FileChannel entries = FileChannel.open(folder)) {
      entries.force(true);
    } catch (IOException unsupported) {
      // Windows cannot open a folder, and records a move without being asked.
    }
    return place;
  }

  /** Replaces a text file, or makes it. */
  public static void write(Path file, String text) throws IOException {
    Path draft = draftOf(file);
    Files.createDirectories(requireNonNull(file.getParent()));
    step("write", file, () -> Files.writeString(draft, text));
    move(draft, file);
  }

  /** Deletes a file, a link or an empty folder, if it exists. */
  public static void delete(Path file) throws IOException {
    step("delete", file, () -> Files.deleteIfExists(file));
  }

  /** Fails if another program has the file open on Windows, which then cannot replace it. */
  public static void requireClosed(Path file) throws IOException {
    step(
        "claim",
        file,
        () -> {
          if (File.separatorChar == '\\') {
            FileChannel.open(
                    file,
                    StandardOpenOption.READ,
                    ExtendedOpenOption.NOSHARE_READ,
                    ExtendedOpenOption.NOSHARE_WRITE,
                    ExtendedOpenOption.NOSHARE_DELETE)
                .close();
          }
        });
  }

  /** Takes any step that changes the file, and tries again for as long as the file is locked. */
  public static void step(String name, Path file, FileAction action) throws IOException {
    for (Duration pause = FIRST_PAUSE; ; pause = pause.multipliedBy(2)) {
      try {
        for (StepObserver observer : OBSERVERS) {
          observer.before(name, file);
        }
        action.run();
        return;
      } catch (FileSystemException e) {
        // Windows reports a lock as denied access or as a sharing violation, which has no subclass.
        boolean mayBeLocked =
            e instanceof AccessDeniedException || e.getClass() == FileSystemException.class;
        if (!mayBeLocked || pause.compareTo(LAST_PAUSE) > 0) {
          throw e;
        }
        LockSupport.parkNanos(pause.toNanos());
      }
    }
  }

  private static void rename(Path file, Path place) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(false);
    }
    Files.move(file, place, ATOMIC_MOVE);
  }

  private static Path draftOf(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".tmp");
  }
}
