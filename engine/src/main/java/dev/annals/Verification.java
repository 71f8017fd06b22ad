package dev.annals;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What was found when a store was compared with its sources. Not for clients to implement. */
public interface Verification {

  /** Each source of each part. */
  List<Check> sources();

  /** Sources that are gone, and those that only Annals' own decoder could read. */
  List<String> warnings();

  /** Parts that are damaged or differ from their sources, and sources that have changed. */
  List<Summary.Failure> failures();

  /** What can be said of a source's rows in the store. */
  enum Result {
    /** It was read again, and its part is what it and the other sources give. */
    VERIFIED,
    /** Its part is damaged, or is not what its sources give. */
    FAILED,
    /** Its bytes are not those that were converted. */
    CHANGED,
    /** It is no longer where it was last seen. */
    GONE,
    /** Its part is undamaged, but an earlier release read it otherwise. A build reads it again. */
    OUTDATED
  }

  /** One source. */
  interface Check {
    Path path();

    String register();

    @Nullable Integer year();

    /** Its rows when it was converted, duplicates included. */
    long rows();

    Result result();

    /** Whether a reader that shares no code with Annals gave the same cells. */
    boolean independent();
  }
}
