package dev.annals;

import dev.annals.internal.base.io.RegisterNames;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Where sources belong, if their names alone do not say. A source of the run that the store has
 * elsewhere moves, and the store remembers each option for later files. Immutable.
 */
public final class PlacingOptions {
  private final Map<String, Integer> waves = new LinkedHashMap<>();
  private final Map<String, PathDates> pathDates = new LinkedHashMap<>();
  private final Map<String, String> registers = new LinkedHashMap<>();
  private final Set<String> splits = new LinkedHashSet<>();
  private final Set<String> forgotten = new LinkedHashSet<>();

  private PlacingOptions() {}

  public static PlacingOptions defaults() {
    return new PlacingOptions();
  }

  /**
   * Gives a year to the files that have a token in their name or folder, as {@code B} is in {@code
   * DEMO_B}. The token becomes their period. {@code none} is the wave whose files have no token.
   * {@code demo:B} holds only for that register.
   */
  public PlacingOptions withWave(String token, int year) {
    if (!token.matches("([^:]+:)?[\\p{L}\\d]([\\p{L}\\d_. -]*[\\p{L}\\d])?")) {
      throw new IllegalArgumentException(
          "'" + token + "' cannot be a wave, which is letters or digits from a file's name");
    }
    if (year < 1000 || year > 2999) {
      throw new IllegalArgumentException("the wave " + token + " needs a year of four digits");
    }
    return with(
        copy -> {
          copy.waves.keySet().removeIf(token::equalsIgnoreCase);
          copy.waves.put(token, year);
        });
  }

  /** Says what the dates in the paths of all the run's sources mean. */
  public PlacingOptions withPathDates(PathDates meaning) {
    return with(copy -> copy.pathDates.put("", meaning));
  }

  public PlacingOptions withPathDates(String register, PathDates meaning) {
    return with(copy -> copy.pathDates.put(checked(register), meaning));
  }

  /** Sends the sources whose names give one register to another. */
  public PlacingOptions withRegister(String named, String instead) {
    return with(copy -> copy.registers.put(checked(named), checked(instead)));
  }

  /** Makes the text after the year part of this register's name, as in {@code lpr2018_adm}. */
  public PlacingOptions withSplit(String register) {
    return with(copy -> copy.splits.add(checked(register)));
  }

  /**
   * Drops what the store remembers of an option, such as {@code waves}, or of one of its subjects,
   * such as {@code waves=B}. No source moves.
   */
  public PlacingOptions withForgotten(String rule) {
    return with(copy -> copy.forgotten.add(rule));
  }

  /** The year of each token. */
  public Map<String, Integer> waves() {
    return Collections.unmodifiableMap(waves);
  }

  /** By register. The empty name stands for all. */
  public Map<String, PathDates> pathDates() {
    return Collections.unmodifiableMap(pathDates);
  }

  public Map<String, String> registers() {
    return Collections.unmodifiableMap(registers);
  }

  public Set<String> splits() {
    return Collections.unmodifiableSet(splits);
  }

  public Set<String> forgotten() {
    return Collections.unmodifiableSet(forgotten);
  }

  private static String checked(String register) {
    if (!RegisterNames.isValid(register)) {
      throw new IllegalArgumentException(
          "'" + register + "' cannot be the name of a register, since it must name a folder");
    }
    return register.toLowerCase(Locale.ROOT);
  }

  private PlacingOptions with(Consumer<PlacingOptions> change) {
    PlacingOptions copy = new PlacingOptions();
    copy.waves.putAll(waves);
    copy.pathDates.putAll(pathDates);
    copy.registers.putAll(registers);
    copy.splits.addAll(splits);
    copy.forgotten.addAll(forgotten);
    change.accept(copy);
    return copy;
  }
}
