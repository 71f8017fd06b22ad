package dev.annals.internal.store.doubts;

import dev.annals.internal.source.discover.SourceName;
import dev.annals.internal.source.discover.SourcePlacement;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A source of the store or of the run, with what its conversion showed.
 *
 * @param columns its columns' names in lower case. Empty if it has not been read.
 * @param repeatsRows whether some of its rows were dropped as those of an earlier delivery
 */
record PlacedSource(
    Path path,
    SourceName name,
    SourcePlacement place,
    Set<String> columns,
    Presence presence,
    boolean repeatsRows) {

  /** Whether a source is among the run's inputs, and whether the store had it before. */
  enum Presence {
    NEW,
    KNOWN,
    NOT_IN_RUN
  }

  String register() {
    return place.register();
  }

  @Nullable Integer year() {
    return place.year();
  }

  boolean isNew() {
    return presence == Presence.NEW;
  }

  boolean isRead() {
    return !columns.isEmpty();
  }

  static int shared(Set<String> one, Set<String> other) {
    return (int) one.stream().filter(other::contains).count();
  }

  /** Whether the narrower of two tables has at most half of its columns in the other. */
  static boolean shareFew(Set<String> one, Set<String> other) {
    return !one.isEmpty()
        && !other.isEmpty()
        && shared(one, other) * 2 <= Math.min(one.size(), other.size());
  }

  static Set<String> columnsOf(Collection<PlacedSource> sources) {
    return sources.stream().flatMap(source -> source.columns.stream()).collect(Collectors.toSet());
  }

  /** The inputs that a command needs beside the run's own to move all these sources. */
  static List<String> missingInputs(Collection<PlacedSource> sources) {
    return sources.stream()
        .filter(source -> source.presence == Presence.NOT_IN_RUN)
        .map(source -> source.path.toString())
        .toList();
  }
}
