package dev.annals;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a run did. Not for clients to implement. */
public interface Summary {

  /** The sources that the run was given, less those that failed. */
  List<SourceResult> sources();

  /** The store's registers after a build. Empty after a conversion that made no database. */
  List<RegisterResult> registers();

  /** The rows of the sources that were read. */
  default long rowsRead() {
    return sources().stream()
        .filter(source -> source.status().isRead())
        .mapToLong(SourceResult::rows)
        .sum();
  }

  /** The size of the sources that were read. */
  default long bytesRead() {
    return sources().stream()
        .filter(source -> source.status().isRead())
        .map(SourceResult::file)
        .map(
            file ->
                Map.entry(
                    String.valueOf(file.sheet() == null ? file.path() : file.path().getParent()),
                    file.bytes()))
        .distinct()
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  /** The rows left out of the parts that were written. */
  long duplicatesDropped();

  /** The size of the parts that were written. */
  long bytesWritten();

  /** What edits changed in the dictionaries, and what was removed. */
  List<String> changes();

  /** What was done that a user would want to know. */
  List<String> notes();

  /** What a user should check. */
  List<String> warnings();

  /** What could not be done. Everything else was. */
  List<Failure> failures();

  /** The changes, notes, warnings and failures as data, in the order in which they arose. */
  default List<Notice> notices() {
    return List.of();
  }

  /** How a source compares with what the store knew of it. */
  enum Status {
    NEW,
    CHANGED,
    UNCHANGED,
    MOVED;

    /** Whether such a source has to be read. */
    public boolean isRead() {
      return this == NEW || this == CHANGED;
    }
  }

  /** One source of a run. */
  interface SourceResult {
    SourceFile file();

    Status status();

    /** Its rows, duplicates included. In a dry run, 0 for a source that would be read. */
    long rows();
  }

  /** One register of the store. */
  interface RegisterResult {
    String name();

    List<Integer> years();

    long rows();

    /** How many of its rows have no year. */
    default long undatedRows() {
      return 0;
    }

    int variables();

    long invalidCells();
  }

  /** An input or a check that failed. */
  interface Failure {
    /** The file or folder at fault. */
    Path path();

    /** Names the file, the place and the cause. */
    String message();

    /** The command-line arguments that are likely to mend it, if any are. */
    List<String> remedy();
  }
}
