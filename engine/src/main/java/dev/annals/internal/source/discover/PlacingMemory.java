package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.change;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.io.PathSpellings;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a search for sources knows of the store, and what it adds to the store's rules. */
public final class PlacingMemory {
  static final String WAVES = "waves";
  static final String PATH_DATES = "path-dates";
  static final String SPLIT = "split";
  static final String REGISTER = "register";
  static final String YEAR_PATTERN = "year-pattern";
  static final String SHEET = "sheet";
  static final String EXCLUDE = "exclude";
  public static final String PLAN = "plan";
  public static final String LAYOUT = "layout";

  /** A source that was removed, by its location. Only a recipe heeds this rule. */
  public static final String REMOVED = "removed";

  /** A glob that a build was to pass over. Only a recipe heeds this rule. */
  public static final String EXCLUDED = "excluded";

  /** Stands in the known locations for whatever lies within a path. */
  private static final String ANY_SHEET = "..";

  private final Supplier<Collection<Path>> locations;
  private final @Nullable Path scratch;
  private final PathSpellings spellings = new PathSpellings();
  private PlacingRules rules;
  private @Nullable Set<Path> known;

  /**
   * Begins with the rules that the store has.
   *
   * @param locations gives those of the store's sources, and is asked only if they matter
   * @param scratch a folder in the store for files that must be unpacked, unless nothing is written
   */
  public PlacingMemory(
      PlacingRules rules, Supplier<Collection<Path>> locations, @Nullable Path scratch) {
    this.rules = rules;
    this.locations = locations;
    this.scratch = scratch;
  }

  /** For a search that is for no store. */
  public static PlacingMemory none() {
    return new PlacingMemory(PlacingRules.NONE, List::of, null);
  }

  public PlacingRules rules() {
    return rules;
  }

  /** Whether anything has settled what the dates in this register's paths mean. */
  public static boolean settlesDates(PlacingRules rules, String register) {
    return rules.of(PATH_DATES).containsKey(register);
  }

  /** Whether this period is a wave that the user has named. */
  public static boolean isWave(PlacingRules rules, @Nullable String period) {
    return rules.of(WAVES).keySet().stream()
        .anyMatch(wave -> WaveToken.withoutRegister(wave).equalsIgnoreCase(period));
  }

  /** Whether the user has asked for a register of this name. */
  public static boolean wasNamed(PlacingRules rules, String register) {
    return rules.of(REGISTER).containsValue(register)
        || rules.of(SPLIT).keySet().stream().anyMatch(split -> register.startsWith(split + "_"));
  }

  /** Drops the rules of an option, as in {@code waves}, or one of them, as in {@code waves=B}. */
  public void forget(String named, SummaryBuilder summary) {
    String wanted = named.replaceFirst("^--", "");
    List<PlacingRules.Rule> dropped =
        rules.rules().stream()
            .filter(
                rule ->
                    wanted.equalsIgnoreCase(rule.option())
                        || wanted.equalsIgnoreCase(rule.option() + "=" + rule.subject()))
            .toList();
    if (dropped.isEmpty()) {
      summary.tell(
          warning(
              "idle-option",
              "--forget " + named + " names nothing that the store remembers",
              rules.rules().isEmpty() ? "" : ". It has " + names(rules.rules())));
    } else {
      rules = rules.without(dropped::contains);
      summary.tell(UserNotice.change("rule-forgotten", "the store forgets " + names(dropped)));
    }
  }

  void learn(String option, String subject, String value) {
    rules = rules.with(option, subject, value);
  }

  void change(UnaryOperator<PlacingRules> change) {
    rules = change.apply(rules);
  }

  void drop(String option, String subject) {
    rules =
        rules.without(
            rule -> rule.option().equals(option) && rule.subject().equalsIgnoreCase(subject));
  }

  /** Whether the store has the source at this location. */
  boolean has(Path location) {
    return known().contains(spellings.unified(location));
  }

  /** Whether the store has any sheet of this workbook as a source of its own. */
  boolean hasSheetOf(Path workbook) {
    return known().contains(spellings.unified(workbook).resolve(ANY_SHEET));
  }

  Optional<Path> scratch() {
    return Optional.ofNullable(scratch);
  }

  private Set<Path> known() {
    if (known == null) {
      known = new HashSet<>();
      for (Path location : locations.get()) {
        known.add(spellings.unified(location));
        known.add(spellings.unified(location).resolveSibling(ANY_SHEET));
      }
    }
    return known;
  }

  private static String names(List<PlacingRules.Rule> named) {
    return Phrases.some(named.stream().map(rule -> rule.option() + "=" + rule.subject()).toList());
  }
}
