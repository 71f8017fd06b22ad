package dev.annals.internal.sql.dictionary;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.StoredType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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

  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,3})?");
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

    boolean holds(BigDecimal value) {
      return (low == null || number(low).filter(end -> end.compareTo(value) <= 0).isPresent())
          && (high == null || number(high).filter(end -> end.compareTo(value) >= 0).isPresent());
    }

    public String text() {
      return requireNonNullElse(low, "lo") + " thru " + requireNonNullElse(high, "hi");
    }
  }

  public Optional<Range> range() {
    if (from.indexOf(' ') < 0) {
      return Optional.empty();
    }
    Matcher ends = RANGE.matcher(from);
    return ends.matches()
        ? Optional.of(new Range(end(ends.group(1)), end(ends.group(2))))
        : Optional.empty();
  }

  /** Returns the number that a code spells, if it is one that a cell could hold. */
  public static Optional<BigDecimal> number(String code) {
    return NUMBER.matcher(code).matches() ? Optional.of(new BigDecimal(code)) : Optional.empty();
  }

  /** Whether this is the recode of a range of numbers in which the code lies. */
  public boolean spans(String code) {
    return range().flatMap(range -> number(code).map(range::holds)).orElse(false);
  }

  /** Whether the types of the variable's columns in the recode's years allow a cell to match. */
  public boolean canMatch(Variable variable) {
    return variable.occurrences().stream()
        .filter(o -> years.contains(o.part().year()))
        .anyMatch(o -> o.column().empty() || canMatch(o.column().type()));
  }

  private boolean canMatch(StoredType type) {
    List<String> values =
        range()
            .map(ends -> Stream.of(ends.low(), ends.high()).filter(Objects::nonNull).toList())
            .orElse(List.of(from));
    return switch (CellType.of(type.uniclass())) {
      case NUMERIC ->
          values.stream()
              .allMatch(v -> number(v).isPresent() || v.matches("(?i)[+-]?(inf(inity)?|nan)"));
      case LOGICAL -> range().isPresent() || from.matches("(?i)true|false|t|f|[01](\\.0*)?");
      case DATE ->
          values.stream()
              .allMatch(v -> v.matches("\\d{4}-\\d\\d?-\\d\\d?([ T].*)?|\\d\\d?:\\d\\d.*"));
      default -> true;
    };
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
