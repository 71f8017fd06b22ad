package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;

import dev.annals.Summary;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.plan.NamedSource;
import dev.annals.internal.store.plan.RegisterPlan;
import dev.annals.internal.store.plan.SourcePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads or restores the sources of a {@link RegisterPlan} that change, and divides them among
 * years.
 */
record SourceIntake(RegisterPlan plan, PlanExecutor.Tools tools) {

  /**
   * A source that is ready for its parts.
   *
   * @param replaced the id of the stored source that it takes the place of
   * @param pieces by the part that each belongs to. Empty if the source failed.
   * @param told what to tell once the parts are written, or else the failure
   */
  record Taken(
      @Nullable String replaced,
      @Nullable NamedSource source,
      Map<PartKey, SourcePiece> pieces,
      SummaryBuilder told,
      boolean diskFailed) {}

  private interface WholeSource {
    SourcePiece get(SummaryBuilder told) throws IOException;
  }

  /**
   * Whether the rule divides a stored source otherwise than it is. One that lacks the column stays.
   */
  static boolean isDividedAnew(HeldSource source, RegisterPlan plan) {
    return !wantedColumn(source.origin(), source.dividedBy(), plan)
        .map(column -> column.column().name())
        .equals(source.dividedBy());
  }

  List<Supplier<Taken>> tasks() {
    SourceFileValues labels =
        new SourceFileValues(
            Stream.concat(
                    plan.held().stream()
                        .map(source -> tools.relocations().current(source.origin()).path()),
                    plan.given().stream().map(source -> source.source().location()))
                .toList());
    List<Supplier<Taken>> tasks = new ArrayList<>();
    Map<String, HeldSource> unread = new LinkedHashMap<>();
    plan.held().forEach(source -> unread.put(source.origin().id(), source));
    int lastAdded =
        plan.held().stream().mapToInt(source -> source.origin().added()).max().orElse(0);
    for (SourcePlan given : plan.given()) {
      if (given.status().isRead()) {
        FoundSource file = given.source();
        HeldSource before = given.known() == null ? null : unread.remove(given.known().id());
        int added = given.known() == null ? ++lastAdded : given.known().added();
        tasks.add(
            () ->
                take(
                    file.path(),
                    new PartKey(plan.register(), file.year()),
                    before,
                    told -> read(given, labels.of(file.location()), added, told)));
      }
    }
    for (HeldSource source : unread.values()) {
      if (isDividedAnew(source, plan)) {
        SourceRecord origin = tools.relocations().current(source.origin());
        tasks.add(
            () ->
                take(
                    origin.path(),
                    source.key(),
                    source,
                    told -> whole(source, origin, labels.of(origin.path()), told)));
      }
    }
    return tasks;
  }

  private Taken take(Path path, PartKey named, @Nullable HeldSource before, WholeSource source) {
    SummaryBuilder told = new SummaryBuilder();
    try {
      SourcePiece whole = source.get(told);
      SummaryBuilder ofFile = new SummaryBuilder();
      Map<PartKey, SourcePiece> pieces =
          divide(whole, named, before == null ? Optional.empty() : before.dividedBy(), ofFile);
      told.addAbout(path, ofFile);
      return new Taken(
          before == null ? null : before.origin().id(),
          NamedSource.of(named, whole.origin()),
          pieces,
          told,
          false);
    } catch (IOException | RuntimeException e) {
      SummaryBuilder failed = new SummaryBuilder();
      failed.fail(path, e);
      return new Taken(null, null, Map.of(), failed, JobOutcome.isFailedWrite(e));
    }
  }

  private Map<PartKey, SourcePiece> divide(
      SourcePiece whole, PartKey named, Optional<String> before, SummaryBuilder told)
      throws IOException {
    Optional<YearColumn> column = wantedColumn(whole.origin(), before, plan);
    if (column.isEmpty()) {
      return Map.of(named, whole);
    }
    try {
      SortedMap<PartKey, SourcePiece> shares =
          tools.divider().divide(whole, named, column.get(), told);
      told.tell(
          note(
              "divided",
              "divided by " + column.get().nameInFile() + " among ",
              MarkedText.value(
                  YearSet.of(
                          shares.keySet().stream().<@Nullable Integer>map(PartKey::year).toList())
                      .text())));
      return shares;
    } finally {
      tools.context().discard(whole.file());
    }
  }

  private static Optional<YearColumn> wantedColumn(
      SourceRecord source, Optional<String> before, RegisterPlan plan) {
    return plan.yearColumn().equals(Optional.of(""))
        ? Optional.empty()
        : Stream.of(plan.yearColumn(), before)
            .flatMap(Optional::stream)
            .flatMap(name -> YearColumn.named(name, source).stream())
            .findFirst();
  }

  private SourcePiece read(SourcePlan given, String sourceFile, int added, SummaryBuilder told)
      throws IOException {
    SourcePiece piece = tools.pieces().write(given, sourceFile, added);
    told.treatAsValues(piece.origin().namesThatMayBeCells());
    PartJob.tellRead(given, piece, told);
    return piece;
  }

  /**
   * The store has an undivided source whole. Of a divided one, only its file knows the order of the
   * rows.
   */
  private SourcePiece whole(
      HeldSource source, SourceRecord origin, String sourceFile, SummaryBuilder told)
      throws IOException {
    if (source.dividedBy().isEmpty()) {
      HeldSource.Share only = source.shares().get(0);
      tools.earlier().check(only.part(), List.of(only.entry()));
      return tools.earlier().restore(only.part(), only.entry(), origin, sourceFile, told);
    }
    Optional<FoundSource> file =
        plan.given().stream()
            .filter(given -> given.known() != null && given.known().id().equals(origin.id()))
            .map(SourcePlan::source)
            .findFirst();
    file = file.isPresent() ? file : SourceFinder.at(origin.path());
    if (file.isEmpty() || !file.get().holding().fingerprint().equals(origin.fingerprint())) {
      throw new NoticeException(
          failure(
              "source-needed",
              "it stays divided by "
                  + source.dividedBy().get()
                  + ". To divide it otherwise, Annals must read it again: build the folder where it"
                  + " now is"));
    }
    SourcePiece piece =
        tools
            .pieces()
            .write(
                new SourcePlan(file.get(), Summary.Status.UNCHANGED, origin.options(), origin),
                sourceFile,
                origin.added());
    return piece.as(origin.readAs(piece.origin()));
  }
}
