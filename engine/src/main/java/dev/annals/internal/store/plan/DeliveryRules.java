package dev.annals.internal.store.plan;

import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.StoredPart;
import java.util.List;
import java.util.Optional;

/** The {@link PlacingRules} that say which of a register's rows count, and in which year. */
public record DeliveryRules(PlacingRules rules) {
  public static final String YEAR_FROM = "year-from";
  public static final String CUMULATIVE = "cumulative";
  public static final String VERSION_PATTERN = "version-pattern";

  /**
   * The column that divides the register's sources. It is empty text if they are not to be divided.
   */
  public Optional<String> yearColumn(String register) {
    return rules.value(YEAR_FROM, register);
  }

  /** Whether each of the register's files holds all rows so far. Empty if the user has not said. */
  public Optional<Boolean> cumulative(String register) {
    return rules.value(CUMULATIVE, register).map(Boolean::valueOf);
  }

  public Optional<VersionPattern> versions() {
    return rules
        .value(VERSION_PATTERN, "")
        .filter(regex -> !regex.isEmpty())
        .map(VersionPattern::of);
  }

  /**
   * Whether a source of the register may lie elsewhere than its name says, now or after these
   * plans.
   */
  public boolean arranges(String register, List<StoredPart> parts, List<PartPlan> plans) {
    return parts.stream().anyMatch(StoredPart::isArranged)
        || !yearColumn(register).orElse("").isEmpty()
        || cumulative(register).orElse(false)
        || versions()
            .filter(
                pattern ->
                    NamedSource.after(HeldSource.of(parts), plans).stream()
                        .anyMatch(source -> !pattern.version(source).isEmpty()))
            .isPresent();
  }
}
