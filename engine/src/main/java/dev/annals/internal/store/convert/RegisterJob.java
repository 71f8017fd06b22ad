package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.failure;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.RegisterPlan;
import dev.annals.internal.store.plan.SuccessionNotices;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a {@link RegisterPlan}. A source that fails leaves what the register had of it, and a
 * part that cannot be written leaves the whole register as it was.
 */
final class RegisterJob {
  private static final int MOST_NOTICES_OF_A_KIND = 3;

  private final RegisterPlan plan;
  private final PlanExecutor.Tools tools;
  private final Map<String, SourcePiece> fresh = new HashMap<>();
  private final Map<String, HeldSource.Share> stored = new HashMap<>();
  private final List<Path> scratch = new ArrayList<>();
  private final SummaryBuilder summary = new SummaryBuilder();

  RegisterJob(RegisterPlan plan, PlanExecutor.Tools tools) {
    this.plan = plan;
    this.tools = tools;
    plan.held()
        .forEach(
            source ->
                source.shares().forEach(share -> stored.put(share.entry().origin().id(), share)));
  }

  /** Whether the plan changes anything. */
  static boolean isDue(RegisterPlan plan, MovedSources relocations) {
    RegisterPlan.Arrangement asHeld =
        plan.arrange(
            plan.held().stream()
                .flatMap(source -> RegisterPlan.sharesOf(source, relocations).stream())
                .toList());
    return !asHeld.changed().isEmpty()
        || !asHeld.emptied().isEmpty()
        || plan.given().stream().anyMatch(source -> source.status().isRead())
        || plan.held().stream().anyMatch(source -> SourceIntake.isDividedAnew(source, plan));
  }

  Future<JobOutcome> start(WorkerPool workers) {
    boolean emptied = plan.held().isEmpty() && plan.given().isEmpty();
    return workers.submit(
        emptied ? List.of() : new SourceIntake(plan, tools).tasks(), this::finish);
  }

  private JobOutcome finish(List<SourceIntake.Taken> taken) throws IOException {
    boolean diskFailed = taken.stream().anyMatch(SourceIntake.Taken::diskFailed);
    taken.stream()
        .filter(one -> one.source() == null)
        .forEach(failed -> summary.add(failed.told()));
    RegisterPlan.Arrangement arrangement = plan.arrange(shares(taken));
    try {
      SummaryBuilder ofParts = new SummaryBuilder();
      List<StoredPart> drafts = new ArrayList<>();
      for (RegisterPlan.Target target : arrangement.changed()) {
        drafts.add(write(target, ofParts));
      }
      List<StoredPart> written = tools.batch().commit(drafts, arrangement.emptied());
      taken.stream().filter(one -> one.source() != null).forEach(one -> summary.add(one.told()));
      tellBriefly(ofParts);
      new SuccessionNotices(tools.parts().layout(), plan.register(), summary)
          .tell(arrangement.succession(), plan.held());
      return new JobOutcome(written, arrangement.emptied(), summary, diskFailed);
    } catch (IOException | RuntimeException e) {
      summary.fail(
          tools.parts().layout().root().resolve(plan.register()),
          failure(
              "part-not-written",
              "it is left as it was, since a part could not be written: ",
              NoticeException.noticeOf(e, Path.of("")).marked()));
      return JobOutcome.nothing(
          summary, diskFailed || e instanceof IOException || JobOutcome.isFailedWrite(e));
    } finally {
      for (Path file : scratch) {
        tools.context().discard(file);
      }
    }
  }

  private List<RegisterPlan.Share> shares(List<SourceIntake.Taken> taken) {
    List<RegisterPlan.Share> shares = new ArrayList<>();
    plan.held().stream()
        .filter(
            source -> taken.stream().noneMatch(one -> source.origin().id().equals(one.replaced())))
        .forEach(source -> shares.addAll(RegisterPlan.sharesOf(source, tools.relocations())));
    for (SourceIntake.Taken one : taken) {
      one.pieces()
          .forEach(
              (home, piece) -> {
                shares.add(
                    new RegisterPlan.Share(
                        requireNonNull(one.source()), home, piece.origin(), null));
                fresh.put(piece.origin().id(), piece);
                scratch.add(piece.file());
              });
    }
    return shares;
  }

  private StoredPart write(RegisterPlan.Target target, SummaryBuilder told) throws IOException {
    tools
        .foreignFile(target.key())
        .ifPresent(
            foreign -> {
              throw new NoticeException(
                  failure("foreign-file", foreign.why(), ". --overwrite replaces it")
                      .about(foreign.file()));
            });
    SourceFileValues labels =
        new SourceFileValues(target.sources().stream().map(SourceRecord::path).toList());
    FormerPart former = former(target);
    List<SourcePiece> pieces = new ArrayList<>();
    for (SourceRecord origin : target.sources()) {
      SourcePiece piece = fresh.get(origin.id());
      pieces.add(
          piece == null
              ? restore(origin, former, labels.of(origin.path()), told)
              : piece.as(origin));
    }
    StoredPart draft =
        tools
            .parts()
            .draft(
                JoinPolicy.of(target.key(), target.duplicates(), target.existing(), tools.keys()),
                new JoinInput(pieces, former),
                told);
    scratch.add(draft.file());
    return draft;
  }

  /** Returns the part that the target replaces, if any of its sources stay. */
  private @Nullable FormerPart former(RegisterPlan.Target target) throws IOException {
    StoredPart existing = target.existing();
    if (existing == null) {
      return null;
    }
    Set<String> ids = target.sources().stream().map(SourceRecord::id).collect(toSet());
    ids.removeAll(fresh.keySet());
    List<PartProvenance.SourceEntry> staying =
        existing.provenance().sources().stream()
            .filter(entry -> ids.contains(entry.origin().id()))
            .toList();
    return staying.isEmpty() ? null : tools.earlier().open(existing, staying);
  }

  private SourcePiece restore(
      SourceRecord origin, @Nullable FormerPart former, String sourceFile, SummaryBuilder told)
      throws IOException {
    HeldSource.Share share = requireNonNull(stored.get(origin.id()));
    if (origin.superseded() == null || !share.entry().setAside()) {
      tools.earlier().check(share.part(), List.of(share.entry()));
    }
    SourcePiece piece =
        former != null && former.part().key().equals(share.part().key())
            ? tools.earlier().restoreLazily(former, share.entry(), origin, sourceFile, told)
            : tools.earlier().restore(share.part(), share.entry(), origin, sourceFile, told);
    scratch.add(piece.file());
    return piece;
  }

  /** A divided source can give the same notice in each of a hundred years. */
  private void tellBriefly(SummaryBuilder ofParts) {
    summary.part(ofParts.bytesWritten(), ofParts.duplicatesDropped());
    for (List<UserNotice> alike :
        ofParts.notices().stream()
            .map(UserNotice.class::cast)
            .collect(groupingBy(UserNotice::kind, LinkedHashMap::new, Collectors.toList()))
            .values()) {
      UserNotice last = alike.get(alike.size() - 1);
      if (alike.size() <= MOST_NOTICES_OF_A_KIND) {
        alike.forEach(summary::tell);
      } else {
        MarkedText text =
            MarkedText.of(
                last.body(),
                ". It is much the same in " + Phrases.count(alike.size() - 1, "other part"));
        summary.tell(
            new UserNotice(last.level(), last.kind(), last.subject(), text, last.remedy()));
      }
    }
  }
}
