package dev.annals.tests;

import dev.annals.cli.Main;
import dev.annals.internal.base.io.DurableFiles;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Builds while files are locked as by a virus scanner, each until a step on it is tried again. */
public final class BrieflyLockedBuild {
  private BrieflyLockedBuild() {}

  /** The arguments are the files to lock. It builds the folder "raw" into "store". */
  public static void main(String[] files) throws IOException {
    for (String file : files) {
      lockUntilRetried(Path.of(file));
    }
    PrintWriter err = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    System.exit(Main.run(new String[] {"build", "raw", "-o", "store"}, err, err));
  }

  private static void lockUntilRetried(Path locked) throws IOException {
    InputStream lock = new FileInputStream(locked.toFile());
    Set<String> tried = new HashSet<>();
    DurableFiles.OBSERVERS.add(
        (step, file) -> {
          if (file.endsWith(locked) && !tried.add(step)) {
            lock.close();
            System.out.println("released " + locked.getFileName());
          }
        });
  }
}
