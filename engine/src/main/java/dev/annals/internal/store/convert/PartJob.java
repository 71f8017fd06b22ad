package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.PartPlan;
import dev.annals.internal.store.plan.SourcePlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the plan of one register-year. A source that fails leaves what the part had of it.
 */
final class PartJob {
  /** A source that was read in this run. */
  private record Fresh(SourcePlan plan, SourcePiece piece) {}

  /** The piece that a source gave, or else why it gave none. */
  private record Attempt(
      SourcePlan plan, @Nullable SourcePiece piece, @Nullable Exception failure) {}

  private final PartPlan plan;
  private final PlanExecutor.Tools tools;
  private final SummaryBuilder summary = new SummaryBuilder();
  private final List<SourcePiece> pieces = new ArrayList<>();

  PartJob(PartPlan plan, PlanExecutor.Tools tools) {
    this.plan = plan;
    this.tools = tools;
  }

  /**
   * Its sources are read side by side, and the worker that ends the last of them joins the part.
   */
  Future<JobOutcome> start(WorkerPool workers) {
    SourceFileValues labels = labels();
    int lastAdded = earlier().stream().mapToInt(entry -> entry.origin().added()).max().orElse(0);
    List<Supplier<Attempt>> reads = new ArrayList<>();
    for (SourcePlan source : plan.toRead()) {
      int added = source.known() == null ? ++lastAdded : source.known().added();
      reads.add(() -> read(source, labels, added));
    }
    return workers.submit(reads, attempts -> join(attempts, labels));
  }

  private JobOutcome join(List<Attempt> attempts, SourceFileValues labels) throws IOException {
    List<Fresh> fresh = new ArrayList<>();
    boolean diskFailed =
        attempts.stream().anyMatch(attempt -> JobOutcome.isFailedWrite(attempt.failure()));
    for (Attempt attempt : attempts) {
      if (attempt.piece() != null) {
        pieces.add(attempt.piece());
        summary.treatAsValues(attempt.piece().origin().namesThatMayBeCells());
        fresh.add(new Fresh(attempt.plan(), attempt.piece()));
      } else {
        summary.fail(attempt.plan().source().path(), requireNonNull(attempt.failure()));
      }
    }
    if (fresh.isEmpty() && !attempts.isEmpty() && !plan.rejoins()) {
      return JobOutcome.nothing(summary, diskFailed);
    }
    try {
      FormerPart former = restoreEarlier(fresh, labels);
      StoredPart written =
          tools
              .parts()
              .write(
                  JoinPolicy.of(plan.key(), plan.duplicates(), plan.existing(), tools.keys()),
                  new JoinInput(pieces, former),
                  summary);
      fresh.forEach(one -> tellRead(one.plan(), one.piece(), summary));
      return new JobOutcome(List.of(written), List.of(), summary, diskFailed);
    } catch (IOException | RuntimeException e) {
      summary.fail(
          plan.existing() != null ? plan.existing().file() : plan.sources().get(0).source().path(),
          failure(
              "part-not-written",
              "the part ",
              plan.key(),
              " could not be written: ",
              NoticeException.noticeOf(e, Path.of("")).marked()));
      return JobOutcome.nothing(
          summary, diskFailed || e instanceof IOException || JobOutcome.isFailedWrite(e));
    } finally {
      for (SourcePiece piece : pieces) {
        tools.context().discard(piece.file());
      }
    }
  }

  private List<PartProvenance.SourceEntry> earlier() {
    return plan.existing() == null
        ? List.of()
        : plan.existing().provenance().sources().stream()
            .filter(entry -> !plan.removed().contains(entry.origin().id()))
            .toList();
  }

  /** Returns each source's source_file value, assuming that none fails. */
  private SourceFileValues labels() {
    return new SourceFileValues(
        Stream.concat(
                earlier().stream().map(entry -> tools.relocations().current(entry.origin()).path()),
                plan.sources().stream().map(source -> source.source().location()))
            .toList());
  }

  private Attempt read(SourcePlan source, SourceFileValues labels, int added) {
    try {
      return new Attempt(
          source, tools.pieces().write(source, labels.of(source.source().location()), added), null);
    } catch (IOException | RuntimeException e) {
      return new Attempt(source, null, e);
    }
  }

  /**
   * Adds the sources that stay to the pieces, and returns the part in which they lie, if any do.
   */
  private @Nullable FormerPart restoreEarlier(List<Fresh> fresh, SourceFileValues labels)
      throws IOException {
    Set<String> replaced =
        fresh.stream()
            .map(one -> one.plan().known())
            .filter(Objects::nonNull)
            .map(SourceRecord::id)
            .collect(toSet());
    List<PartProvenance.SourceEntry> kept =
        earlier().stream().filter(entry -> !replaced.contains(entry.origin().id())).toList();
    if (plan.existing() == null || kept.isEmpty()) {
      return null;
    }
    tools.earlier().check(plan.existing(), kept);
    FormerPart former = tools.earlier().open(plan.existing(), kept);
    for (PartProvenance.SourceEntry entry : kept) {
      SourceRecord origin = tools.relocations().current(entry.origin());
      pieces.add(
          tools.earlier().restoreLazily(former, entry, origin, labels.of(origin.path()), summary));
    }
    return former;
  }

  /** Tells of a source that was read, once its rows are in a part. */
  static void tellRead(SourcePlan plan, SourcePiece piece, SummaryBuilder summary) {
    FoundSource source = plan.source();
    SourceRecord origin = piece.origin();
    SourceRecord before = plan.known();
    summary.source(source, plan.status(), origin.rows());
    piece.warnings().forEach(warning -> summary.tell(warning.about(source.path())));
    if (before != null) {
      summary.tell(
          note(
              "source-replaced",
              source.path()
                  + " has changed, or its options have: its "
                  + Phrases.count(origin.rows(), "row")
                  + (origin.rows() == 1 ? " replaces the " : " replace the ")
                  + Phrases.number(before.rows())
                  + " that it had"));
    }
  }
}
