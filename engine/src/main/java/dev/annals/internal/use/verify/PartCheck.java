package dev.annals.internal.use.verify;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.Verification;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ColumnChecksums;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.source.discover.UnpackedSource;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.convert.PartRebuilder;
import dev.annals.internal.store.convert.ProgressMeter;
import dev.annals.internal.store.convert.WorkerPool;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.OutdatedSources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The verification of one part. */
final class PartCheck {

  /**
   * What the checks of one run share.
   *
   * @param divided each divided source by its id, so that it is read once for all its parts
   */
  record Tools(
      StoreLayout layout,
      MovedSources relocations,
      ReadContext context,
      WorkerPool threads,
      ProgressMeter meter,
      ConcurrentHashMap<String, Reread> divided) {}

  /**
   * What came of reading a source again: its rows by the part that they belong to, if it was read.
   */
  record Reread(
      Verification.Result result, boolean byParso, Map<PartKey, PartRebuilder.Read> rows) {
    static Reread nothing(Verification.Result result) {
      return new Reread(result, false, Map.of());
    }
  }

  record Checked(
      Path path,
      String register,
      @Nullable Integer year,
      long rows,
      Verification.Result result,
      boolean independent)
      implements Verification.Check {

    private Checked as(Verification.Result found, boolean byParso) {
      return new Checked(path, register, year, rows, found, byParso);
    }
  }

  final SummaryBuilder summary = new SummaryBuilder();
  final List<Checked> sources = new ArrayList<>();
  private final StoredPart part;
  private final Tools tools;

  PartCheck(StoredPart part, Tools tools) {
    this.part = part;
    this.tools = tools;
  }

  PartCheck run() {
    boolean sound = false;
    try (PartRebuilder rebuilder =
        new PartRebuilder(tools.layout(), part, tools.context(), tools.threads(), tools.meter())) {
      part.provenance().sources().forEach(entry -> sources.add(check(entry, rebuilder)));
      Optional<String> fault = fault(rebuilder);
      fault.ifPresent(found -> fail(MarkedText.of(found)));
      sound = fault.isEmpty();
    } catch (IOException | RuntimeException e) {
      fail(NoticeException.noticeOf(e, part.file()).marked());
    }
    if (!sound) {
      sources.replaceAll(
          source ->
              source.result() == Verification.Result.CHANGED
                  ? source
                  : source.as(Verification.Result.FAILED, false));
    }
    return this;
  }

  private void fail(MarkedText fault) {
    summary.fail(
        part.file(),
        failure(
            "unsound-part",
            "the part ",
            part.key(),
            " is not sound: ",
            fault,
            ". Delete the file, and build its sources again"));
  }

  /**
   * Compares values before bytes, since they name the column that differs even in a file that
   * another program wrote.
   */
  private Optional<String> fault(PartRebuilder rebuilder) throws IOException {
    CellChecksums stored = checksums(part.file());
    if (sources.stream().anyMatch(source -> source.result() == Verification.Result.VERIFIED)) {
      Optional<String> difference = stored.difference(checksums(rebuilder.join(summary)), Set.of());
      if (difference.isPresent() && !excuseOutdated()) {
        return difference;
      }
    }
    return ColumnChecksums.damage(part.file());
  }

  /** Puts a difference down to the sources that an earlier release read, if there are any. */
  private boolean excuseOutdated() {
    boolean excused = false;
    for (int i = 0; i < sources.size(); i++) {
      SourceRecord origin = part.provenance().sources().get(i).origin();
      if (sources.get(i).result() == Verification.Result.VERIFIED
          && OutdatedSources.includes(origin)) {
        sources.set(i, outdated(sources.get(i)));
        excused = true;
      }
    }
    if (excused) {
      // The part differs, so it proves nothing of its other sources either.
      sources.replaceAll(
          source ->
              source.result() == Verification.Result.VERIFIED
                  ? source.as(Verification.Result.OUTDATED, false)
                  : source);
    }
    return excused;
  }

  private Checked outdated(Checked source) {
    summary.tell(
        warning(
                "reading-outdated",
                "an earlier release read it otherwise than this one does, so ",
                part.key(),
                " was only checked for damage. To read it again, run ",
                ShellCommands.command(List.of("build", "-o", tools.layout().root().toString())))
            .about(source.path()));
    return source.as(Verification.Result.OUTDATED, false);
  }

  private Checked check(PartProvenance.SourceEntry entry, PartRebuilder rebuilder) {
    SourceRecord origin = tools.relocations().current(entry.origin());
    PartKey home = new HeldSource.Share(part, entry).home();
    Reread reread =
        origin.division() == null
            ? reread(entry, origin, rebuilder)
            : tools
                .divided()
                .computeIfAbsent(origin.sourceId(), id -> reread(entry, origin, rebuilder));
    Checked checked =
        new Checked(
            origin.path(),
            home.register(),
            home.year(),
            origin.rows(),
            reread.result(),
            reread.byParso());
    try {
      if (reread.result() == Verification.Result.GONE) {
        checkSetAside(entry, null);
      } else if (reread.result() == Verification.Result.VERIFIED) {
        PartRebuilder.Read read = reread.rows().get(home);
        if (read == null) {
          throw new UnreadableSource(
              "it has no rows for " + home + ", which the store has from it");
        }
        rebuilder.use(entry, read);
        checkSetAside(entry, OutdatedSources.includes(origin) ? null : read.file());
      }
      return checked;
    } catch (IOException | RuntimeException e) {
      summary.fail(origin.path(), e);
      return checked.as(Verification.Result.FAILED, false);
    }
  }

  private Reread reread(
      PartProvenance.SourceEntry entry, SourceRecord origin, PartRebuilder rebuilder) {
    Path path = origin.path();
    PartKey home = new HeldSource.Share(part, entry).home();
    Object place = origin.division() == null ? home : home.register();
    try {
      Optional<FoundSource> source = SourceFinder.at(path);
      if (source.isEmpty()) {
        summary.tell(
            warning(
                "source-gone",
                path
                    + " is gone, so its rows in "
                    + place
                    + " were only checked for damage. If it has moved, a build of its folder finds"
                    + " it"));
        return Reread.nothing(Verification.Result.GONE);
      }
      if (source.get().bytes() != origin.bytes()
          || !source.get().holding().fingerprint().equals(origin.fingerprint())) {
        summary.fail(
            path,
            failure(
                "source-changed",
                "it has changed since it was converted into "
                    + place
                    + (source.get().bytes() == origin.bytes()
                            && source.get().modified() == origin.location().modified()
                        ? ", though its size and time have not, so it may be damaged. If it is"
                            + " right, give it a new time, as touch does, and a build reads it"
                            + " again"
                        : ". A build reads it again")));
        return Reread.nothing(Verification.Result.CHANGED);
      }
      PartRebuilder.Read read = rebuilder.read(entry, source.get(), origin.options());
      return new Reread(
          Verification.Result.VERIFIED,
          source.get().kind().equals("sas") && parsoAgrees(entry, source.get(), read, rebuilder),
          origin.division() == null
              ? Map.of(home, read)
              : rebuilder.divide(read, origin.division()));
    } catch (IOException | RuntimeException e) {
      summary.fail(path, e);
      return Reread.nothing(Verification.Result.FAILED);
    }
  }

  private void checkSetAside(PartProvenance.SourceEntry entry, @Nullable Path expected)
      throws IOException {
    Path copy = tools.layout().setAside(entry.origin().id());
    if (!entry.setAside()) {
      return;
    }
    try {
      Optional<String> difference =
          expected == null
              ? Optional.empty()
              : checksums(copy).difference(checksums(expected), Set.of(Part.SOURCE_FILE));
      difference = difference.isPresent() ? difference : ColumnChecksums.damage(copy);
      if (difference.isPresent()) {
        throw new UnreadableSource(difference.get());
      }
    } catch (IOException | UnreadableSource e) {
      throw new UnreadableSource(
          "its whole copy in the store, "
              + copy
              + ", is not sound: "
              + (Files.exists(copy) ? Phrases.cause(e, copy) : "it is missing"));
    }
  }

  private boolean parsoAgrees(
      PartProvenance.SourceEntry entry,
      FoundSource source,
      PartRebuilder.Read read,
      PartRebuilder rebuilder)
      throws IOException {
    ReadSettings settings = entry.origin().options();
    boolean asDecoded = !settings.hasTyping() && source.placement().keys().isEmpty();
    PartRebuilder.Read decoded =
        asDecoded
            ? read
            : rebuilder.read(
                entry,
                source.placed(new SourcePlacement(source.register(), null, null, "", Map.of())),
                settings.untyped());
    try (UnpackedSource unpacked = source.unpack(tools.context())) {
      Optional<List<String>> differing =
          ParsoComparison.differing(unpacked.input().file(), decoded, tools.context());
      if (differing.isEmpty()) {
        summary.tell(
            warning(
                    "no-second-reader",
                    "parso cannot read it, so it was checked with Annals' own decoder")
                .about(source.path()));
      } else if (!differing.get().isEmpty()) {
        throw new UnreadableSource(
            "parso reads other values than Annals in "
                + Phrases.columns(differing.get())
                + ". Keep this file, and compare them in SAS");
      }
      return differing.isPresent();
    }
  }

  private CellChecksums checksums(Path file) throws IOException {
    try (DuckDbSession session = tools.context().connect(Files.size(file))) {
      return CellChecksums.of(file, session);
    }
  }
}
