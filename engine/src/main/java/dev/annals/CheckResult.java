package dev.annals;

import java.util.List;

/** What {@link Annals#check} found. Not for clients to implement. */
public interface CheckResult {
  /** The registers that were checked. */
  List<String> registers();

  /** The findings that the user has not accepted, the worst first. */
  List<Finding> findings();

  /** The findings that the user has accepted, with {@link DictionaryEditor#accept}. */
  List<Finding> accepted();

  /** What to know before trusting the findings, such as that a correction waits to be published. */
  List<Notice> notices();

  /** Whether a key, a link or a rule has failed, in a way that the user has not accepted. */
  default boolean failed() {
    return findings().stream().anyMatch(Finding::isDeclared);
  }
}
