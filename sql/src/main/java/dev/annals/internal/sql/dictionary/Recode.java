package dev.annals.internal.sql.dictionary;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * In some years, one value of a variable stands for another.
 *
 * @param from a value, or a range such as {@code 97 thru 99}, {@code lo thru -1} or {@code 90 thru
 *     hi}
 * @param to null for missing
 */
public record Recode(String uniname, YearSet years, String from, @Nullable String to)
    implements ValueRule<Recode> {

  private static final Pattern RANGE =
      Pattern.compile("(?i)(lo|-?\\.?\\d[\\d.:e+ -]*?) thru (hi|-?\\.?\\d[\\d.:e+ -]*)");

  /** Both ends are included, and null is no end. */
  public record Range(@Nullable String low, @Nullable String high) {
    public boolean isBackwards() {
      try {
        return low != null && high != null && Double.parseDouble(low) > Double.parseDouble(high);
      } catch (NumberFormatException dates) {
        return false;
      }
    }

    public String text() {
      return requireNonNullElse(low, "lo") + " thru " + requireNonNullElse(high, "hi");
    }
  }

  public Optional<Range> range() {
    Matcher ends = RANGE.matcher(from);
    return ends.matches()
        ? Optional.of(new Range(end(ends.group(1)), end(ends.group(2))))
        : Optional.empty();
  }

  @Override
  public String value() {
    return from;
  }

  @Override
  public Recode voided() {
    return new Recode(uniname, years, from, from);
  }

  @Override
  public Recode of(String variable, YearSet when) {
    return new Recode(variable, when, from, to);
  }

  /** Whether both would turn the same cell into different values. */
  public boolean clashes(Recode other) {
    return rivals(other) && !Objects.equals(to, other.to);
  }

  private static @Nullable String end(String written) {
    return Character.isLetter(written.charAt(0)) ? null : written;
  }
}
