package dev.annals.internal.sql.spark;

/** Paths as Spark reads them: like a URI, but with no character percent-encoded. */
public final class SparkPaths {
  private SparkPaths() {}

  /** Returns the location of an absolute path of any system. A UNC path keeps its server. */
  public static String local(String path) {
    if (!isOfWindows(path)) {
      return "file:" + path;
    }
    String slashed = path.replace('\\', '/');
    return (slashed.startsWith("//") ? "file:" : "file:/") + slashed;
  }

  /** Returns a location that the user gave. Spark would read a Windows drive as a scheme. */
  public static String given(String location) {
    return isOfWindows(location) ? local(location) : location;
  }

  /** Returns the path with whatever Spark would read as a glob escaped. */
  static String exact(String path) {
    return path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }

  private static boolean isOfWindows(String path) {
    return path.matches("(?s)([A-Za-z]:[/\\\\]|\\\\\\\\).*");
  }
}
