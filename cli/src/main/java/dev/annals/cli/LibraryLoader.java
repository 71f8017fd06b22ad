package dev.annals.cli;

import java.util.List;

/** Loads the libraries that are slow to start on another core, while the arguments are parsed. */
final class LibraryLoader {
  private static final List<String> CLASSES =
      List.of(
          "org.jooq.impl.SQLDataType",
          "org.jooq.impl.DSL",
          "org.jooq.impl.DefaultDSLContext",
          "org.duckdb.DuckDBNative");

  private static final Thread THREAD = new Thread(LibraryLoader::load, "library-loader");

  private LibraryLoader() {}

  static void start() {
    THREAD.start();
  }

  /**
   * Waits for the loading, if it was started. A command must not begin before that, since jOOQ's
   * classes can deadlock when two threads initialise them. Nor must the JVM exit.
   */
  static void await() {
    try {
      THREAD.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void load() {
    try {
      for (String name : CLASSES) {
        Class.forName(name);
      }
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
