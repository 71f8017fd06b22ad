package dev.annals;

import dev.annals.internal.base.io.RegisterNames;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a register count, and in which year. Each option also applies to what the store
 * already holds, and the store remembers it for later files. Immutable.
 */
public final class DeliveryOptions {
  private final Map<String, String> yearColumns = new LinkedHashMap<>();
  private final Map<String, Boolean> cumulative = new LinkedHashMap<>();
  private @Nullable String versionPattern;

  private DeliveryOptions() {}

  public static DeliveryOptions defaults() {
    return new DeliveryOptions();
  }

  /**
   * Divides sources among years by a column of years or dates, in each register of the run that has
   * the column. Rows without a value are undated.
   */
  public DeliveryOptions withYearFrom(String column) {
    return with(copy -> copy.yearColumns.put("", column));
  }

  /** Likewise for one register. With an empty column, its sources go by their names again. */
  public DeliveryOptions withYearFrom(String register, String column) {
    return with(copy -> copy.yearColumns.put(checked(register), column));
  }

  /**
   * Says whether each of a register's files holds all rows so far. If so only the newest counts,
   * and the store keeps the others aside. If not they all count, without a warning.
   */
  public DeliveryOptions withCumulative(String register, boolean isCumulative) {
    return with(copy -> copy.cumulative.put(checked(register), isCumulative));
  }

  /**
   * Finds the version in a file's name, in any letter case: the first group, or the whole match. Of
   * files whose names differ only in the match, the highest version alone counts. With an empty
   * pattern they all count again.
   */
  public DeliveryOptions withVersionPattern(String regex) {
    String checked = Pattern.compile(regex).pattern();
    return with(copy -> copy.versionPattern = checked);
  }

  /** The column of each register. The empty name stands for all the registers of the run. */
  public Map<String, String> yearColumns() {
    return Collections.unmodifiableMap(yearColumns);
  }

  public Map<String, Boolean> cumulative() {
    return Collections.unmodifiableMap(cumulative);
  }

  public Optional<String> versionPattern() {
    return Optional.ofNullable(versionPattern);
  }

  private static String checked(String register) {
    if (!RegisterNames.isValid(register)) {
      throw new IllegalArgumentException("'" + register + "' cannot be the name of a register");
    }
    return register.toLowerCase(Locale.ROOT);
  }

  private DeliveryOptions with(Consumer<DeliveryOptions> change) {
    DeliveryOptions copy = new DeliveryOptions();
    copy.yearColumns.putAll(yearColumns);
    copy.cumulative.putAll(cumulative);
    copy.versionPattern = versionPattern;
    change.accept(copy);
    return copy;
  }
}
