package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.DeliveryRules;
import dev.annals.internal.store.plan.NamedSource;
import dev.annals.internal.store.plan.SourceMoves;
import dev.annals.internal.store.plan.SuccessionNotices;
import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Looks at the sources that a run has added, for rows that count twice or lie under the wrong year.
 */
final class NewSourceReview {
  private final StoreLayout layout;
  private final DeliveryRules rules;
  private final ReadContext context;
  private final Set<String> earlierIds;
  private final SummaryBuilder summary = new SummaryBuilder();

  /** Begins with the parts as they were before the run. */
  NewSourceReview(
      StoreLayout layout, DeliveryRules rules, ReadContext context, Collection<StoredPart> before) {
    this.layout = layout;
    this.rules = rules;
    this.context = context;
    this.earlierIds =
        before.stream()
            .flatMap(part -> part.provenance().sources().stream())
            .map(entry -> entry.origin().id())
            .collect(toSet());
  }

  /** Passes over the sources that are about to leave their part for another. */
  SummaryBuilder of(PartInventory inventory, SourceMoves moves) {
    Map<NamedSource, HeldSource> counting = new LinkedHashMap<>();
    HeldSource.of(inventory.parts()).stream()
        .filter(source -> !source.isSuperseded() && !moves.isLeaving(source))
        .forEach(source -> counting.put(NamedSource.of(source.key(), source.origin()), source));
    Function<NamedSource, HeldSource> held = source -> requireNonNull(counting.get(source));
    SuccessionNotices.warnOfVersions(
            List.copyOf(counting.keySet()), source -> isNew(held.apply(source)), rules, summary)
        .forEach(
            (register, sources) -> reviewIfChanged(register, sources.stream().map(held).toList()));
    return summary;
  }

  private void reviewIfChanged(String register, List<HeldSource> counting) {
    try {
      if (counting.stream().anyMatch(this::isNew)) {
        review(register, counting);
      }
    } catch (DatabaseException | IOException e) {
      summary.tell(
          warning(
                  "not-compared",
                  "its files could not be searched for rows that count twice: ",
                  NoticeException.noticeOf(e, layout.root()).marked())
              .about(register));
    }
  }

  private void review(String register, List<HeldSource> counting) throws IOException {
    new RecurrenceWarnings(register, rules, context, summary).warn(counting, this::isNew);
    List<HeldSource> undivided =
        counting.stream().filter(source -> isNew(source) && source.dividedBy().isEmpty()).toList();
    Optional<String> column = rules.yearColumn(register);
    if (column.isEmpty()) {
      new YearColumnHint(register, context, summary).tellOfFirst(undivided);
    } else if (!column.get().isEmpty()
        && !undivided.isEmpty()
        && counting.stream().anyMatch(source -> source.dividedBy().isPresent())) {
      summary.tell(
          warning(
                  "no-year-column",
                  "these sources lack the column "
                      + column.get()
                      + ", so they go by their names. If they call it otherwise, give that name to"
                      + " --year-from: ",
                  Phrases.some(named(undivided).stream().map(NamedSource::fileName).toList()))
              .about(register));
    }
  }

  private boolean isNew(HeldSource source) {
    return !earlierIds.contains(source.shares().get(0).entry().origin().id());
  }

  private static List<NamedSource> named(List<HeldSource> sources) {
    return sources.stream().map(source -> NamedSource.of(source.key(), source.origin())).toList();
  }
}
