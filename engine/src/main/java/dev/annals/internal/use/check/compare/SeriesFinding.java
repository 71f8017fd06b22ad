package dev.annals.internal.use.check.compare;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A year or period that differs from its neighbours.
 *
 * @param uniname empty for a finding about the rows
 * @param size orders the findings of one kind, the largest first
 * @param end the first year that is as before, if there is one
 * @param alsoKnownAt the year under which a shorter series gave the same finding, if another
 */
public record SeriesFinding(
    ComparisonKind kind,
    String uniname,
    TimeSlice at,
    double size,
    FindingText text,
    @Nullable TimeSlice end,
    @Nullable TimeSlice alsoKnownAt) {

  SeriesFinding adding(Object... more) {
    return new SeriesFinding(
        kind, uniname, at, size, FindingText.of(text, FindingText.of(more)), end, alsoKnownAt);
  }

  /** Whether the other finding lies where this one begins or ends, and so may follow from it. */
  boolean explains(SeriesFinding other) {
    return Stream.of(at, end, alsoKnownAt)
            .anyMatch(slice -> slice != null && slice.name().equals(other.at.name()))
        || (other.alsoKnownAt != null && other.alsoKnownAt.name().equals(at.name()));
  }
}
