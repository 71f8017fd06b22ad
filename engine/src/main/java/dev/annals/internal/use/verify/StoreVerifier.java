package dev.annals.internal.use.verify;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import dev.annals.Verification;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.convert.ProgressMeter;
import dev.annals.internal.store.convert.WorkerPool;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.RunLog;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoreLock;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/**
 * Checks every part of a store. It holds the store, in whose work folder it reads the sources
 * again.
 */
public final class StoreVerifier {

  private record Found(List<Check> sources, List<String> warnings, List<Summary.Failure> failures)
      implements Verification {}

  private StoreVerifier() {}

  public static Verification verify(Path store, BuildOptions options) {
    StoreLayout layout = StoreLayout.at(store);
    SummaryBuilder summary = new SummaryBuilder();
    try {
      if (PartInventory.published(layout).parts().isEmpty()
          && !Files.exists(layout.database())
          && !Files.isDirectory(layout.state())) {
        throw layout.notAStore();
      }
      try (StoreLock lock = StoreLock.acquire(layout);
          RunLog log = new RunLog(layout, summary)) {
        List<Verification.Check> sources =
            check(layout, parts(layout, summary), lock.work(), options, summary);
        summary.tell(
            note(
                "verified",
                "verified "
                    + sources.stream()
                        .filter(source -> source.result() == Verification.Result.VERIFIED)
                        .count()
                    + " of "
                    + Phrases.count(sources.size(), "source")));
        log.catchUp();
        return new Found(sources, summary.warnings(), summary.failures());
      }
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  /** Returns the parts to check, among them any whose provenance is now only in the database. */
  private static List<StoredPart> parts(StoreLayout layout, SummaryBuilder summary)
      throws IOException {
    PartInventory inventory = PartInventory.published(layout);
    Map<PartKey, PartProvenance> described = new TreeMap<>();
    if (Files.exists(layout.database())) {
      try (DuckDbSession session = DuckDbOpener.forReading(layout.database())) {
        described.putAll(new DictionaryReader(session, layout).provenances());
      } catch (AnnalsException e) {
        summary.fail(
            layout.database(),
            failure(
                "no-database",
                NoticeException.noticeOf(e, layout.database()).marked(),
                ". Without it, a part that is missing goes unnoticed"));
      }
    } else {
      summary.tell(
          warning(
              "no-database",
              "the store has no database, so a part that is missing goes unnoticed"));
    }
    for (PartInventory.ForeignFile foreign : List.copyOf(inventory.foreignFiles())) {
      PartProvenance known = described.remove(foreign.key());
      if (known != null && !foreign.damaged()) {
        inventory.put(new StoredPart(foreign.key(), foreign.file(), known));
      } else if (known != null || Files.isRegularFile(foreign.file())) {
        summary.fail(
            foreign.file(),
            failure("unusable-part", "the part ", foreign.key(), " is not sound: ", foreign.why()));
      }
    }
    described.keySet().stream()
        .filter(inventory::isLost)
        .forEach(
            key ->
                summary.fail(
                    layout.root(), failure("missing-part", "the part ", key, " is missing")));
    if (!layout.waitingParts().isEmpty()) {
      summary.fail(
          layout.root(),
          failure(
              "parts-waiting",
              "a run was interrupted before it had published all its parts. Run it again"));
    }
    return List.copyOf(inventory.parts());
  }

  private static List<Verification.Check> check(
      StoreLayout layout,
      List<StoredPart> parts,
      Path work,
      BuildOptions options,
      SummaryBuilder summary)
      throws IOException {
    ProgressMeter meter =
        new ProgressMeter(
            options.progress(),
            HeldSource.of(parts).stream()
                .mapToLong(source -> Math.max(0, source.origin().bytes()))
                .sum());
    List<Verification.Check> sources = new ArrayList<>();
    try (ReadContext context = new ReadContext(work, new MemoryBudget(options.memory()));
        WorkerPool writers = new WorkerPool(context.threads());
        WorkerPool workers = new WorkerPool(options.workers())) {
      PartCheck.Tools tools =
          new PartCheck.Tools(
              layout, new MovedSources(layout), context, writers, meter, new ConcurrentHashMap<>());
      for (Future<PartCheck> job :
          parts.stream().map(part -> workers.submit(new PartCheck(part, tools)::run)).toList()) {
        PartCheck check = WorkerPool.await(job);
        sources.addAll(check.sources);
        summary.add(check.summary);
      }
    }
    return sources;
  }
}
