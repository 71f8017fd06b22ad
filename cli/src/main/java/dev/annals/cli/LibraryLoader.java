package dev.annals.cli;

import com.github.luben.zstd.util.ZstdVersion;
import java.io.File;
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
    useZstdBesideJar();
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

  /** Otherwise zstd unpacks its library into the temporary folder, which may forbid programs. */
  private static void useZstdBesideJar() {
    String name = System.mapLibraryName("zstd-jni-" + ZstdVersion.VERSION);
    File jar = new File(System.getProperty("java.class.path")).getAbsoluteFile();
    File library = new File(jar.getParentFile(), name.startsWith("lib") ? name : "lib" + name);
    if (library.isFile()) {
      System.getProperties().putIfAbsent("ZstdNativePath", library.getPath());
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
