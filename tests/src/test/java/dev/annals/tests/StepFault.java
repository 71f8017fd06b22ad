package dev.annals.tests;

import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Counts the writes, moves, deletes and commits in one store, and fails one of them. */
final class StepFault implements DurableFiles.StepObserver, AutoCloseable {
  static final int NONE = -1;

  final List<String> steps = new ArrayList<>();
  private final StoreLayout layout;
  private final int failing;

  StepFault(Path store, int failing) {
    this.layout = StoreLayout.at(store);
    this.failing = failing;
    DurableFiles.OBSERVERS.add(this);
  }

  @Override
  public synchronized void before(String step, Path file) throws IOException {
    // Deleting a scratch file, an empty folder or nothing at all changes no answer.
    boolean idle =
        step.equals("delete")
            && (file.startsWith(layout.state().resolve("work")) || !Files.isRegularFile(file));
    if (file.startsWith(layout.root()) && !idle && !step.equals("claim")) {
      steps.add(step + " " + layout.root().relativize(file));
      if (steps.size() - 1 == failing) {
        throw new IOException("the disk failed");
      }
    }
  }

  @Override
  public void close() {
    DurableFiles.OBSERVERS.remove(this);
  }
}
