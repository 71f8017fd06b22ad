package dev.annals.internal.store.plan;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.io.NaturalOrder;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.SourceRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What decides whether a source is superseded by another.
 *
 * @param key the part that its name gives, and likewise the period and the delivery
 * @param added its place in the order of delivery
 * @param since when it was first added, in milliseconds
 */
public record NamedSource(
    String id,
    PartKey key,
    @Nullable String period,
    String delivery,
    Path path,
    int added,
    long since,
    long rows) {
  private static final Pattern YEAR_RANGE = Pattern.compile("(\\d{4})\\D(\\d{4})");

  /**
   * Oldest first, by the last year that the name gives and then by period. Undated sources lead.
   */
  public static final Comparator<NamedSource> BY_DATE =
      comparingInt(NamedSource::lastYear)
          .thenComparing(source -> Objects.toString(source.period(), ""), NaturalOrder.NAMES);

  public static NamedSource of(PartKey key, SourceRecord whole) {
    return new NamedSource(
        whole.id(),
        key,
        whole.period(),
        whole.delivery(),
        whole.path(),
        whole.added(),
        whole.since(),
        whole.rows());
  }

  /** A register's sources as the plans will leave them. One that is not read yet has no rows. */
  public static List<NamedSource> after(List<HeldSource> held, List<PartPlan> plans) {
    List<NamedSource> all = new ArrayList<>();
    held.stream()
        .filter(
            source ->
                plans.stream().noneMatch(plan -> plan.removed().contains(source.origin().id())))
        .forEach(source -> all.add(of(source.key(), source.origin())));
    int added = all.stream().mapToInt(NamedSource::added).max().orElse(0);
    for (PartPlan plan : plans) {
      for (SourcePlan fresh : plan.sources()) {
        if (fresh.known() == null) {
          SourcePlacement place = fresh.source().placement();
          Path path = fresh.source().location();
          all.add(
              new NamedSource(
                  path.toString(),
                  plan.key(),
                  place.period(),
                  place.delivery(),
                  path,
                  ++added,
                  Long.MAX_VALUE,
                  0));
        }
      }
    }
    return all;
  }

  /** The first and the last year, if it is named by a range of years. */
  public Optional<YearSet.Span> range() {
    Matcher range = YEAR_RANGE.matcher(Objects.toString(period, ""));
    return range.matches()
        ? Optional.of(
            new YearSet.Span(Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2))))
        : Optional.empty();
  }

  /** The file's name, for a message. */
  public String fileName() {
    return String.valueOf(path.getFileName());
  }

  private int lastYear() {
    return range().map(YearSet.Span::last).orElse(requireNonNullElse(key.year(), 0));
  }
}
