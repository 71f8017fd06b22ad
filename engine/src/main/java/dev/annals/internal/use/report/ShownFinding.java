package dev.annals.internal.use.report;

import java.util.List;

/**
 * A finding of {@code annals check}, as the page may tell it.
 *
 * @param when its year or period
 * @param uninames none for a finding about the rows or of a rule, and several for a key
 * @param isDeclared whether a key, a link or a rule has failed
 */
public record ShownFinding(
    String when, List<String> uninames, String check, String text, boolean isDeclared) {

  /** On one line, for an opened variable. */
  String line() {
    return (when.isEmpty() ? "" : when + ", ") + check + ": " + text;
  }
}
