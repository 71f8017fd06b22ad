package dev.annals.internal.store.files;

import dev.annals.AnnalsException;
import dev.annals.internal.base.io.FolderRemoval;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The right to change a store, and a work folder that is empty at the start and gone at the end.
 */
public final class StoreLock implements AutoCloseable {
  /**
   * The stores that this process has locked. A second thread is refused here, before it opens the
   * lock file, because closing any channel on a file drops all of a process's locks on it.
   */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final StoreLayout layout;
  private final FileChannel channel;

  private StoreLock(StoreLayout layout, FileChannel channel) {
    this.layout = layout;
    this.channel = channel;
  }

  public static StoreLock acquire(StoreLayout layout) throws IOException {
    if (Files.exists(layout.root()) && !Files.isDirectory(layout.root())) {
      throw new AnnalsException(layout.root() + " is a file, and a store is a folder");
    }
    Files.createDirectories(layout.state());
    if (!HELD.add(layout.root())) {
      throw busy(layout);
    }
    FileChannel channel = null;
    try {
      channel =
          FileChannel.open(
              layout.state().resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (channel.tryLock() == null) {
        throw busy(layout);
      }
      StoreLock lock = new StoreLock(layout, channel);
      FolderRemoval.delete(lock.work());
      Files.createDirectory(lock.work());
      deleteOldSpills(layout);
      return lock;
    } catch (IOException | RuntimeException e) {
      release(layout, channel);
      throw e;
    }
  }

  public Path work() {
    return layout.state().resolve("work");
  }

  @Override
  public void close() throws IOException {
    try {
      FolderRemoval.delete(work());
    } catch (IOException leftOver) {
      // The run's result stands, and the next run empties the folder.
    } finally {
      release(layout, channel);
    }
  }

  /**
   * Queries take no lock, so a folder that one spilled to is left for a week in case it still runs.
   */
  private static void deleteOldSpills(StoreLayout layout) throws IOException {
    Instant old = Instant.now().minus(Duration.ofDays(7));
    try (DirectoryStream<Path> spills = Files.newDirectoryStream(layout.state(), "spill-*")) {
      for (Path spill : spills) {
        if (Files.getLastModifiedTime(spill).toInstant().isBefore(old)) {
          FolderRemoval.delete(spill);
        }
      }
    }
  }

  private static void release(StoreLayout layout, @Nullable FileChannel channel)
      throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      HELD.remove(layout.root());
    }
  }

  private static AnnalsException busy(StoreLayout layout) {
    return new AnnalsException(
        "another run of Annals is changing "
            + layout.root()
            + ". Run this again when it has finished");
  }
}
