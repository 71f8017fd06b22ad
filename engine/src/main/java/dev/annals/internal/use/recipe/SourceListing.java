package dev.annals.internal.use.recipe;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.annals.Duplicates;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.source.discover.SourceName;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.source.read.ColumnNames;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.plan.DeliveryRules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a register's sources into a recipe, with what they share said once. */
final class SourceListing {
  private final List<HeldSource> sources;
  private final DeliveryRules rules;
  private final Path root;
  private final Map<String, Object> reading;
  private final Duplicates policy;

  /** When each build that added sources began, if it matters which came first. */
  private final List<Long> rounds;

  /** The sources must have their present locations. */
  SourceListing(List<HeldSource> held, DeliveryRules rules, Path root) {
    this.rules = rules;
    this.root = root;
    rounds =
        held.stream().anyMatch(this::dependsOnRounds)
            ? held.stream().map(source -> source.origin().since()).distinct().sorted().toList()
            : List.of();
    sources =
        held.stream()
            .sorted(comparing(HeldSource::key).thenComparingInt(source -> source.origin().added()))
            .toList();
    reading = RecipeReading.shared(sources.stream().map(HeldSource::origin).toList(), root);
    Set<Duplicates> policies = sources.stream().map(HeldSource::duplicates).collect(toSet());
    policy = policies.size() == 1 ? policies.iterator().next() : Duplicates.ACROSS_FILES;
  }

  void write(TomlText toml) {
    if (policy != Duplicates.ACROSS_FILES) {
      toml.put("duplicates", Phrases.spelled(policy));
    }
    toml.put("reading", reading);
    toml.putRows("sources", sources.stream().map(this::row).toList());
  }

  private Map<String, Object> row(HeldSource source) {
    SourceRecord origin = source.origin();
    Integer year = source.key().year();
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("path", RecipePaths.relative(root, origin.path()));
    row.put("year", year == null ? YearSet.UNDATED : year);
    putNaming(source, row);
    if (source.duplicates() != policy) {
      row.put("duplicates", Phrases.spelled(source.duplicates()));
    }
    Map<String, Object> own = RecipeReading.of(origin, root);
    own.keySet().removeAll(reading.keySet());
    if (!own.isEmpty()) {
      row.put("reading", own);
    }
    if (rounds.indexOf(origin.since()) > 0) {
      row.put("round", rounds.indexOf(origin.since()) + 1);
    }
    source.dividedBy().ifPresent(column -> putDivision(source, column, row));
    row.put("checksum", origin.fingerprint());
    return row;
  }

  /** Adds the period and the name among deliveries, where the path alone gives others. */
  private void putNaming(HeldSource source, Map<String, Object> row) {
    SourceRecord origin = source.origin();
    SourcePlacement named = SourceName.of(origin.path(), null).placement();
    if (origin.period() != null || named.period() != null) {
      row.put("period", Objects.toString(origin.period(), ""));
    }
    if (!named.at(source.key().year(), origin.period()).delivery().equals(origin.delivery())
        && sources.stream().filter(other -> other.key().equals(source.key())).count() > 1) {
      row.put("delivery", origin.delivery());
    }
  }

  private void putDivision(HeldSource source, String column, Map<String, Object> row) {
    String rule = rules.yearColumn(source.key().register()).orElse("");
    if (!ColumnNames.means(rule, column)) {
      row.put("year-from", ColumnNames.inFile(column));
    }
    if (source.origin().bytes() < 0) {
      List<@Nullable Integer> years = new ArrayList<>();
      source.shares().forEach(share -> years.add(share.home().year()));
      row.put("only-years", YearSet.of(years).text());
    }
  }

  /** Whether the rows or classes depend on which of the register's years a build added first. */
  private boolean dependsOnRounds(HeldSource source) {
    return source.dividedBy().isPresent()
        || (source.key().year() == null && rules.cumulative(source.key().register()).orElse(false))
        || source.origin().columns().stream()
            .anyMatch(column -> column.intent() != null && column.intent().lasts());
  }
}
