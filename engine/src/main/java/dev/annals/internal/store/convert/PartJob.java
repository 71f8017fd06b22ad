package dev.annals.internal.store.convert;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.source.discover.Source;
import dev.annals.internal.store.files.Origin;
import dev.annals.internal.store.files.Provenance;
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
  /** What came of it. */
  record Outcome(@Nullable StoredPart written, Report report) {}

  private record Fresh(SourcePlan plan, Piece piece) {}

  /** What came of reading a source. */
  private record Attempt(SourcePlan plan, @Nullable Piece piece, @Nullable Exception failure) {}

  private final PartPlan plan;
  private final Converter.Tools tools;
  private final Report report = new Report();
  private final List<Piece> pieces = new ArrayList<>();

  PartJob(PartPlan plan, Converter.Tools tools) {
    this.plan = plan;
    this.tools = tools;
  }

  /**
   * Its sources are read side by side, and the worker that ends the last of them joins the part.
   */
  Future<Outcome> start(Threads workers) {
    SourceLabels labels = labels();
    int lastAdded = earlier().stream().mapToInt(share -> share.origin().added()).max().orElse(0);
    List<Supplier<Attempt>> reads = new ArrayList<>();
    for (SourcePlan source : plan.toRead()) {
      int added = source.known() == null ? ++lastAdded : source.known().added();
      reads.add(() -> read(source, labels, added));
    }
    return workers.submit(reads, attempts -> join(attempts, labels));
  }

  private Outcome join(List<Attempt> attempts, SourceLabels labels) throws IOException {
    List<Fresh> fresh = new ArrayList<>();
    for (Attempt attempt : attempts) {
      if (attempt.piece() != null) {
        pieces.add(attempt.piece());
        fresh.add(new Fresh(attempt.plan(), attempt.piece()));
      } else {
        report.fail(attempt.plan().source().path(), requireNonNull(attempt.failure()));
      }
    }
    if (fresh.isEmpty() && !plan.rejoins()) {
      return new Outcome(null, report);
    }
    try {
      restoreEarlier(fresh, labels);
      StoredPart written = tools.parts().write(plan, pieces, report);
      fresh.forEach(this::tell);
      return new Outcome(written, report);
    } catch (IOException | RuntimeException e) {
      report.fail(
          plan.existing() != null ? plan.existing().file() : plan.sources().get(0).source().path(),
          "the part " + plan.key() + " could not be written: " + Words.cause(e, Path.of("")));
      return new Outcome(null, report);
    } finally {
      for (Piece piece : pieces) {
        tools.bench().discard(piece.file());
      }
    }
  }

  private List<Provenance.Share> earlier() {
    return plan.existing() == null
        ? List.of()
        : plan.existing().provenance().sources().stream()
            .filter(share -> !plan.removed().contains(share.origin().id()))
            .toList();
  }

  /** As they will be if no source fails. */
  private SourceLabels labels() {
    return new SourceLabels(
        Stream.concat(
                earlier().stream().map(share -> tools.relocations().current(share.origin()).path()),
                plan.sources().stream().map(source -> source.source().location()))
            .toList());
  }

  private Attempt read(SourcePlan source, SourceLabels labels, int added) {
    try {
      return new Attempt(
          source, tools.pieces().write(source, labels.of(source.source().location()), added), null);
    } catch (IOException | RuntimeException e) {
      return new Attempt(source, null, e);
    }
  }

  private void restoreEarlier(List<Fresh> fresh, SourceLabels labels) throws IOException {
    Set<String> replaced =
        fresh.stream()
            .map(one -> one.plan().known())
            .filter(Objects::nonNull)
            .map(Origin::id)
            .collect(toSet());
    List<Provenance.Share> kept =
        earlier().stream().filter(share -> !replaced.contains(share.origin().id())).toList();
    if (plan.existing() != null) {
      tools.earlier().check(plan.existing(), kept);
      for (Provenance.Share share : kept) {
        Origin origin = tools.relocations().current(share.origin());
        pieces.add(
            tools
                .earlier()
                .restore(plan.existing(), share, origin, labels.of(origin.path()), report));
      }
    }
  }

  private void tell(Fresh fresh) {
    Source source = fresh.plan().source();
    Origin origin = fresh.piece().origin();
    Origin before = fresh.plan().known();
    report.source(source, fresh.plan().status(), origin.rows());
    origin.warnings().forEach(warning -> report.warn(source.path() + ": " + warning));
    if (before != null) {
      report.note(
          source.path()
              + " has changed, or its options have: its "
              + Words.count(origin.rows(), "row")
              + (origin.rows() == 1 ? " replaces the " : " replace the ")
              + Words.number(before.rows())
              + " that it had");
    }
  }
}
