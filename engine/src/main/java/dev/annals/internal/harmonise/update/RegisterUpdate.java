package dev.annals.internal.harmonise.update;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNull;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.checks.ReplacingEdit;
import dev.annals.internal.harmonise.checks.UninameRespeller;
import dev.annals.internal.harmonise.notices.DateOrderNotices;
import dev.annals.internal.harmonise.notices.DictionaryNotices;
import dev.annals.internal.harmonise.suggest.MeaningWarnings;
import dev.annals.internal.harmonise.tables.BuildSnapshot;
import dev.annals.internal.harmonise.tables.ColumnComments;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.harmonise.tables.DescribedParts;
import dev.annals.internal.harmonise.tables.DictionaryWriter;
import dev.annals.internal.harmonise.tables.EditHistory;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.harmonise.tables.UninameSpelling;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.VariableRenames;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The update of one register's dictionary tables and views. Unless it is {@linkplain #revise
 * revised}, it only points the views of the last build at where the parts lie now.
 */
final class RegisterUpdate {
  private final DuckDbSession session;
  private final UpdateContext context;
  private final StoreLayout layout;
  private final String register;
  private final StoredDictionary recorded;
  private final SummaryBuilder summary;
  private final ScanningProbe probe;
  private final ColumnComments comments;
  private final List<StoredPart> partsBeforeSwap;
  private boolean viewsAreCurrent;
  private boolean isReplaced;
  private @Nullable DictionaryRevision revision;
  private @Nullable BuildSnapshot built;
  private @Nullable RegisterDictionary written;

  /** The warnings that take a look at the parts, which is made before they move. */
  private List<UserNotice> doubts = List.of();

  RegisterUpdate(
      DuckDbSession session,
      UpdateContext context,
      String register,
      StoredDictionary recorded,
      SummaryBuilder summary) {
    this.session = session;
    this.context = context;
    this.layout = context.layout();
    this.register = register;
    this.recorded = recorded;
    this.summary = summary;
    this.probe = new ScanningProbe(session, recorded.measurements());
    this.comments = new ColumnComments(session, register);
    this.partsBeforeSwap = context.inventory().parts(register);
  }

  String register() {
    return register;
  }

  /**
   * Works the new dictionary out, before any file moves.
   *
   * @param inPlace whether the views were made for the parts as they lie
   * @param lost the parts that the register had, and that no command removed
   */
  void revise(UpdateRequest request, boolean inPlace, List<PartKey> lost, DefinedUpdate defined) {
    if (request.purpose() == UpdateRequest.Purpose.MEND && hasWaitingEdits()) {
      throw new NoticeException(
          failure("edits-waiting", "edits of ", register, " wait in the dictionary tables"));
    }
    viewsAreCurrent =
        inPlace
            && request.purpose() != UpdateRequest.Purpose.REBUILD
            && !context.relocations().hasChanged();
    lost.stream()
        .filter(key -> context.inventory().foreignFile(key).isEmpty())
        .forEach(
            key ->
                summary.tell(
                    warning("missing-part", "the part ", key, " is no longer in the store")));
    List<Part> parts = described(partsBeforeSwap);
    if (parts.isEmpty()) {
      return;
    }
    DictionaryEdit edit = request.edit();
    boolean isEdited = edit != null && edit.concerns(register, parts);
    isReplaced = isEdited && edit instanceof ReplacingEdit;
    if (isEdited && !isReplaced) {
      try {
        SummaryBuilder changes = new SummaryBuilder();
        revision = DictionaryRevision.of(register, parts, recorded, edit, probe, changes);
        defined.checkEdit(revision);
        summary.add(changes);
        doubts = MeaningWarnings.ofEdit(revision, session);
        return;
      } catch (AnnalsException e) {
        summary.refuse(layout.root().resolve(register), e);
      }
    }
    revision =
        DictionaryRevision.of(register, parts, recorded, isReplaced ? edit : null, probe, summary);
    if (request.isBuild()) {
      doubts =
          new MeaningWarnings(revision.after(), session, layout.root())
              .ofBuild(part -> !recorded.partIds().contains(part.id()));
    }
  }

  /** Returns the new dictionary, if the register was revised. */
  Optional<RegisterDictionary> revised() {
    return Optional.ofNullable(revision).map(DictionaryRevision::after);
  }

  /** Returns the variables that the revision renames. */
  VariableRenames renames() {
    return revision == null
            || isReplaced
            || revision.before().choices().equals(revision.after().choices())
        ? new VariableRenames(Map.of())
        : VariableRenames.between(revision.before(), revision.after());
  }

  /** Makes the register's links follow the renamed variables of another register. */
  void follow(String other, VariableRenames renames) {
    if (revision == null) {
      List<Part> parts = recorded.partsOf(register, context.inventory());
      revision = DictionaryRevision.of(register, parts, recorded, null, probe, summary);
    }
    revision = revision.following(other, renames);
  }

  /** Makes the register's views fail, with the command that brings them back. */
  void closeViews(DatabaseViews views) {
    views.close(
        register,
        recorded.built().years(),
        "A change of " + register + " was cut short. To finish it, run " + layout.buildCommand());
    DescribedParts.invalidate(session, register);
  }

  /** Writes the tables and views, unless neither the parts nor the choices have changed. */
  void apply(DatabaseViews views) throws IOException {
    List<StoredPart> parts = context.inventory().parts(register);
    List<@Nullable Integer> years =
        parts.stream().<@Nullable Integer>map(part -> part.key().year()).toList();
    if (hasUnusablePart() || (!parts.isEmpty() && isInTheWay(views, years))) {
      return;
    }
    if (parts.isEmpty()) {
      forget(views);
    } else if (revision == null) {
      relink(parts, views);
    } else {
      built = BuildSnapshot.of(revision.after());
      if (!viewsAreCurrent
          || hasWaitingEdits()
          || ColumnComments.areUnfinished(recorded)
          || !built.equals(recorded.built())
          || !views.has(register, years)) {
        write(revision.after(), parts, views);
      }
      writeHistory(revision);
      tell(revision, parts);
    }
  }

  /** Returns the dictionary that {@link #apply} wrote, if it wrote one. */
  Optional<RegisterDictionary> written() {
    return Optional.ofNullable(written);
  }

  /** Call once the transaction is committed. */
  void backUp() throws IOException {
    if (built != null) {
      built.backUp(layout, register);
    }
  }

  /** Call once the transaction is committed. */
  void finishComments() throws IOException {
    comments.finish(layout.database());
  }

  private void write(RegisterDictionary revised, List<StoredPart> parts, DatabaseViews views)
      throws IOException {
    RegisterDictionary dictionary =
        parts.equals(partsBeforeSwap)
            ? revised
            : RegisterDictionary.of(register, described(parts), revised.choices(), probe);
    DictionaryWriter writer = new DictionaryWriter(session, register);
    if (!viewsAreCurrent) {
      writer.writeParts(parts, context.relocations());
    }
    writer.write(dictionary, requireNonNull(built), recorded.built(), probe.used());
    replaceViews(dictionary, views);
    written = dictionary;
    if (recorded.built().years().isEmpty() && recorded.choices().hasAny()) {
      summary.tell(
          note(
                  "choices-restored",
                  "your earlier choices were restored from ",
                  layout.choices(register))
              .about(register));
    }
  }

  private void replaceViews(RegisterDictionary dictionary, DatabaseViews views) {
    views.replace(dictionary, recorded.built().years());
    comments.begin(dictionary);
  }

  private void writeHistory(DictionaryRevision revised) {
    EditHistory history = new EditHistory(session, register);
    revised.history().writeTo(history);
    UninameSpelling spelling = recorded.spelling();
    if (spelling != null && !spelling.lowerCase()) {
      history.rewrite(new UninameRespeller(register, spelling, probe)::all);
    }
  }

  private void relink(List<StoredPart> parts, DatabaseViews views) throws IOException {

    new DictionaryWriter(session, register).writeParts(parts, context.relocations());
    replaceViews(
        RegisterDictionary.of(register, described(parts), recorded.built().choices(), probe),
        views);
    if (hasWaitingEdits()) {
      summary.tell(
          note(
                  "edits-waiting",
                  "the edits in the dictionary tables are not in the views until you run ",
                  layout.buildCommand())
              .about(register));
    }
  }

  private void forget(DatabaseViews views) {
    views.drop(register, recorded.built().years());
    new DictionaryWriter(session, register).clear();
    new EditHistory(session, register).clear();
    if (Files.exists(layout.choices(register))) {
      summary.tell(
          note(
              "choices-kept",
              "your choices for " + register + " stay in " + layout.choices(register),
              ", and apply if it is built again"));
    }
  }

  private void tell(DictionaryRevision revised, List<StoredPart> parts) {
    DictionaryNotices.tell(revised, recorded.built(), summary);
    doubts.forEach(summary::tell);
    List<String> dates = DateOrderNotices.thatDiffer(parts);
    if (!dates.isEmpty()) {
      summary.tell(
          warning(
                  "date-orders-differ",
                  "the sources order day and month differently, which --col-types with a pattern"
                      + " overrules: ",
                  Phrases.some(dates))
              .about(register));
    }
    long invalid = revised.after().invalidCells();
    if (context.options().strict() && invalid > 0) {
      summary.fail(
          layout.root().resolve(register),
          failure(
              "strict",
              "it has ",
              Phrases.count(invalid, "invalid cell"),
              ", and --strict allows none"));
    }
  }

  private boolean hasWaitingEdits() {
    return !recorded.choices().equals(recorded.built().choices());
  }

  /** A register with an unusable part keeps its views, which fail, rather than lose a year. */
  private boolean hasUnusablePart() {
    Set<PartInventory.ForeignFile> needed = new HashSet<>();
    for (Integer year : recorded.built().years()) {
      context.inventory().foreignFile(new PartKey(register, year)).ifPresent(needed::add);
    }
    for (PartInventory.ForeignFile foreign : context.inventory().foreignFiles()) {
      if (needed.contains(foreign)) {
        summary.fail(
            foreign.file(),
            failure(
                "unusable-part",
                foreign.why() + ", so the views of " + register + " were left as they were.",
                " Make it readable or put it back, or else delete it and build its sources again"));
      } else if (foreign.key().register().equals(register)) {
        summary.tell(
            warning("foreign-file", foreign.file(), " is not in the register: ", foreign.why()));
      }
    }
    return !needed.isEmpty();
  }

  private boolean isInTheWay(DatabaseViews views, List<@Nullable Integer> years) {
    List<String> names =
        context.options().overwrite() ? List.of() : views.inTheWay(register, years);
    if (!names.isEmpty()) {
      summary.fail(
          layout.database(),
          failure(
                  "name-taken",
                  "Annals did not make " + Phrases.some(names) + ", so the views of " + register,
                  " were not made. Rename it, or replace it with --overwrite")
              .withRemedy("--overwrite"));
    }
    return !names.isEmpty();
  }

  private static List<Part> described(List<StoredPart> parts) {
    return parts.stream().map(StoredPart::described).toList();
  }
}
