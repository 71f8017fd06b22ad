package dev.annals.internal.run;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static java.util.stream.Collectors.toSet;

import dev.annals.BuildOptions;
import dev.annals.DeliveryOptions;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.source.read.ColumnNames;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.DeliveryRules;
import dev.annals.internal.store.plan.NamedSource;
import dev.annals.internal.store.plan.PartPlan;
import dev.annals.internal.store.plan.RegisterPlan;
import dev.annals.internal.store.plan.RememberedPlacing;
import dev.annals.internal.store.plan.SourceSuccession;
import dev.annals.internal.store.plan.SuccessionNotices;
import dev.annals.internal.store.plan.VersionPattern;
import dev.annals.internal.store.plan.VersionedRegisters;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/** Turns a run's {@link DeliveryOptions} into rules that the store remembers. */
final class DeliveryRuling {
  private final StoreLayout layout;
  private final BuildOptions options;
  private final DeliveryOptions given;
  private final SummaryBuilder summary;

  /** The column that this run names for each register. */
  private final Map<String, String> yearColumns = new TreeMap<>();

  DeliveryRuling(StoreLayout layout, BuildOptions options, SummaryBuilder summary) {
    this.layout = layout;
    this.options = options;
    this.given = options.deliveries();
    this.summary = summary;
  }

  /**
   * Adds the options to the rules, and returns the sources in the registers that those give them.
   */
  List<FoundSource> apply(RememberedPlacing placing, List<FoundSource> found) throws IOException {
    given
        .versionPattern()
        .ifPresent(
            regex -> placing.set(placing.rules().with(DeliveryRules.VERSION_PATTERN, "", regex)));
    Optional<VersionPattern> versions = new DeliveryRules(placing.rules()).versions();
    List<FoundSource> sources =
        versions.isEmpty()
                || options.register().isPresent()
                || options.plan().isPresent()
                || options.recipe().isPresent()
            ? found
            : new VersionedRegisters(versions.get())
                .place(found, storedRegisters(), given.versionPattern().isPresent());
    if (!given.yearColumns().isEmpty() || !given.cumulative().isEmpty()) {
      applyToRegisters(placing, sources);
    }
    return sources;
  }

  private Set<String> storedRegisters() throws IOException {
    return PartInventory.latest(layout).byRegister().keySet();
  }

  /** Refuses an option that names no register of the run or the store. */
  private void applyToRegisters(RememberedPlacing placing, List<FoundSource> sources)
      throws IOException {
    Set<String> ofRun = sources.stream().map(FoundSource::register).collect(toSet());
    Set<String> all = new TreeSet<>(ofRun);
    all.addAll(storedRegisters());
    Function<String, String> known =
        name ->
            Phrases.named(
                name,
                all,
                register -> register,
                "neither the sources nor the store has a register");
    Optional.ofNullable(given.yearColumns().get(""))
        .ifPresent(
            column ->
                (!ofRun.isEmpty() ? ofRun : options.register().map(known).map(Set::of).orElse(all))
                    .forEach(register -> yearColumns.put(register, column)));
    given.yearColumns().entrySet().stream()
        .filter(one -> !one.getKey().isEmpty())
        .forEach(one -> yearColumns.put(known.apply(one.getKey()), one.getValue()));
    yearColumns.forEach(
        (register, column) ->
            placing.set(placing.rules().with(DeliveryRules.YEAR_FROM, register, column)));
    given
        .cumulative()
        .forEach(
            (register, is) ->
                placing.set(
                    placing
                        .rules()
                        .with(DeliveryRules.CUMULATIVE, known.apply(register), is.toString())));
  }

  /** Tells what a dry run's rules would do, as far as the names show it. */
  void foretell(DeliveryRules rules, PartInventory inventory, List<PartPlan> plans) {
    Set<String> registers = new TreeSet<>(inventory.byRegister().keySet());
    plans.forEach(plan -> registers.add(plan.key().register()));
    List<NamedSource> counting = new ArrayList<>();
    for (String register : registers) {
      RegisterPlan plan =
          new RegisterPlan(register, inventory.parts(register), plans, rules, Optional.empty());
      SourceSuccession succession = plan.foreseen();
      new SuccessionNotices(layout, register, summary).tell(succession, plan.held());
      counting.addAll(succession.counting());
      rules
          .yearColumn(register)
          .filter(
              column ->
                  !column.isEmpty()
                      && (yearColumns.containsKey(register) || !plan.given().isEmpty()))
          .ifPresent(
              column ->
                  summary.tell(
                      note(
                              "divided",
                              "its rows take their year from the column "
                                  + column
                                  + ", and not from the names")
                          .about(register)));
    }
    Set<String> stored =
        HeldSource.of(inventory.parts()).stream()
            .map(source -> source.origin().id())
            .collect(toSet());
    SuccessionNotices.warnOfVersions(
        counting, source -> !stored.contains(source.id()), rules, summary);
  }

  /** Takes back the rule of a register in which it divided nothing, as a mistyped column would. */
  void dropIdle(PlacingRules before, PartInventory inventory) throws IOException {
    RememberedPlacing placing = new RememberedPlacing(layout);
    Set<String> used = new HashSet<>();
    yearColumns.forEach(
        (register, column) -> {
          if (column.isEmpty() || divides(column, inventory.parts(register))) {
            used.addAll(
                List.of(register, column.equals(given.yearColumns().get("")) ? "" : register));
          } else {
            PlacingRules without =
                placing
                    .rules()
                    .without(
                        rule ->
                            rule.option().equals(DeliveryRules.YEAR_FROM)
                                && rule.subject().equals(register));
            placing.set(
                new DeliveryRules(before)
                    .yearColumn(register)
                    .map(former -> without.with(DeliveryRules.YEAR_FROM, register, former))
                    .orElse(without));
          }
        });
    placing.save();
    if (summary.failures().isEmpty()) {
      given
          .yearColumns()
          .forEach(
              (register, column) -> {
                if (!used.contains(register)) {
                  refuseColumn(register, column, inventory);
                }
              });
    }
  }

  private static boolean divides(String column, List<StoredPart> parts) {
    return HeldSource.of(parts).stream()
        .flatMap(source -> source.dividedBy().stream())
        .anyMatch(name -> ColumnNames.means(column, name));
  }

  private void refuseColumn(String register, String column, PartInventory inventory) {
    List<String> names =
        inventory.parts().stream()
            .filter(
                part ->
                    register.isEmpty()
                        ? yearColumns.containsKey(part.key().register())
                        : part.key().register().equals(register))
            .flatMap(part -> part.provenance().columns().stream())
            .map(one -> ColumnNames.inFile(one.name()))
            .distinct()
            .toList();
    summary.fail(
        layout.root().resolve(register),
        failure(
            "no-year-column",
            "--year-from divided nothing, since no source has a column "
                + column
                + "."
                + NameComparison.nearest(column, names)));
  }
}
