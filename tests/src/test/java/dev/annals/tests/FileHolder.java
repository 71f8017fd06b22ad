package dev.annals.tests;

import java.io.FileInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;

/**
 * Keeps a file open, as R or DBeaver does. It makes a signal file, and ends when that is deleted.
 */
public final class FileHolder {
  private FileHolder() {}

  /** The arguments are "database" or "file", the file's path, and the signal's path. */
  public static void main(String[] arguments) throws Exception {
    AutoCloseable held =
        arguments[0].equals("database")
            ? DriverManager.getConnection("jdbc:duckdb:" + arguments[1])
            : new FileInputStream(arguments[1]);
    try (held) {
      Path signal = Files.createFile(Path.of(arguments[2]));
      while (Files.exists(signal)) {
        Thread.sleep(20);
      }
    }
  }
}
