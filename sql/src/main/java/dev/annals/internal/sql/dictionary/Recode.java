package dev.annals.internal.sql.dictionary;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * In some years, one value of a variable stands for another.
 *
 * @param to null for missing
 */
public record Recode(String uniname, Years years, String from, @Nullable String to)
    implements ValueRule<Recode> {

  @Override
  public Recode of(String variable, Years when) {
    return new Recode(variable, when, from, to);
  }

  /** Whether both would turn the same cell into different values. */
  public boolean clashes(Recode other) {
    return uniname.equals(other.uniname)
        && from.equals(other.from)
        && !Objects.equals(to, other.to)
        && years.overlaps(other.years);
  }

  @Override
  public String toString() {
    return uniname + ": " + from + " becomes " + (to == null ? "missing" : to) + years.phrase();
  }
}
