package dev.annals.internal.store.convert;

import dev.annals.internal.base.io.WindowsPaths;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Objects;

/**
 * The values of {@code source_file}: each source's path from the deepest folder that holds all the
 * sources of its part. So they are short, distinct, and the same however the runs were divided.
 */
final class SourceFileValues {
  private final int shared;

  SourceFileValues(Collection<Path> sources) {
    Path first = sources.iterator().next();
    int depth = first.getNameCount() - 1;
    for (Path source : sources) {
      depth = Math.min(depth, source.getNameCount() - 1);
      while (depth > 0 && !source.subpath(0, depth).equals(first.subpath(0, depth))) {
        depth--;
      }
    }
    // On Windows two sources may differ in their drive alone.
    shared =
        sources.stream().allMatch(source -> Objects.equals(source.getRoot(), first.getRoot()))
            ? depth
            : -1;
  }

  String of(Path source) {
    return WindowsPaths.withSlashes(
        shared < 0 ? source : source.subpath(shared, source.getNameCount()));
  }
}
