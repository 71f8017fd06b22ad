package dev.annals.internal.harmonise.update;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.notices.DateOrderNotices;
import dev.annals.internal.harmonise.notices.DictionaryNotices;
import dev.annals.internal.harmonise.tables.BuildSnapshot;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.harmonise.tables.DictionaryWriter;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The update of one register's dictionary tables and views. */
final class RegisterUpdate {
  private final DuckDbSession session;
  private final StoreLayout layout;
  private final String register;
  private final StoredDictionary recorded;
  private final BuildOptions options;
  private final SummaryBuilder report;
  private final ScanningProbe measurements;
  private @Nullable DictionaryRevision revision;
  private @Nullable BuildSnapshot built;

  RegisterUpdate(
      DuckDbSession session,
      StoreLayout layout,
      String register,
      StoredDictionary recorded,
      BuildOptions options,
      SummaryBuilder report) {
    this.session = session;
    this.layout = layout;
    this.register = register;
    this.recorded = recorded;
    this.options = options;
    this.report = report;
    this.measurements = new ScanningProbe(session, recorded.measurements());
  }

  String register() {
    return register;
  }

  /** Works the new dictionary out, wherever the parts lie now. */
  void revise(List<StoredPart> stored, @Nullable DictionaryEdit edit) {
    List<Part> parts = stored.stream().map(StoredPart::described).toList();
    if (!parts.isEmpty() && edit != null && edit.concerns(register, parts)) {
      try {
        revision = DictionaryRevision.of(register, parts, recorded, edit, measurements, report);
        return;
      } catch (AnnalsException e) {
        report.refuse(layout.root().resolve(register), e);
      }
    }
    revision =
        parts.isEmpty()
            ? null
            : DictionaryRevision.of(register, parts, recorded, null, measurements, report);
  }

  /**
   * Where the parts are those that were described, and no choice has changed, nothing is written.
   */
  void apply(
      List<StoredPart> parts,
      boolean samePartsAsBefore,
      PartInventory inventory,
      DatabaseViews views,
      MovedSources relocations)
      throws IOException {
    List<@Nullable Integer> years =
        parts.stream().<@Nullable Integer>map(part -> part.key().year()).toList();
    if (hasDamagedPart(inventory) || (!parts.isEmpty() && isInTheWay(views, years))) {
      return;
    }
    for (Integer year : recorded.built().years()) {
      PartKey key = new PartKey(register, year);
      if (!years.contains(year) && !inventory.removed().contains(key)) {
        report.warn("the part " + key + " is no longer in the store");
      }
    }
    if (samePartsAsBefore
        && revision != null
        && recorded.choices().equals(recorded.built().choices())
        && BuildSnapshot.of(revision.after()).equals(recorded.built())
        && views.has(register, years)) {
      built = recorded.built();
      tell(revision, parts);
      return;
    }
    views.drop(register, recorded.built().years(), false);
    if (recorded.built().classes().containsValue(new Uniclass.Factor(List.of()).text())) {
      views.dropTypes(register);
    }
    DictionaryWriter writer = new DictionaryWriter(session, register);
    writer.clear();
    if (revision == null) {
      if (Files.exists(layout.choices(register))) {
        report.note(
            "your choices for "
                + register
                + " stay in "
                + layout.choices(register)
                + ", and apply if it is built again");
      }
      return;
    }
    RegisterDictionary dictionary = published(revision.after(), parts);
    built = BuildSnapshot.of(dictionary);
    writer.writeParts(parts, relocations);
    writer.write(dictionary, built, measurements.used());
    views.drop(register, years, options.overwrite());
    views.create(dictionary);
    if (recorded.built().years().isEmpty() && recorded.choices().hasAny()) {
      report.note(
          register + ": your earlier choices were restored from " + layout.choices(register));
    }
    tell(revision, parts);
  }

  private void tell(DictionaryRevision revised, List<StoredPart> parts) {
    RegisterDictionary dictionary = revised.after();
    DictionaryNotices.tell(revised, recorded.built(), report);
    List<String> dates = DateOrderNotices.thatDiffer(parts);
    if (!dates.isEmpty()) {
      report.warn(
          register
              + ": the sources order day and month differently, which --col-types with a pattern"
              + " overrules: "
              + Phrases.some(dates));
    }
    if (options.strict() && dictionary.invalidCells() > 0) {
      report.fail(
          layout.root().resolve(register),
          "it has "
              + Phrases.count(dictionary.invalidCells(), "invalid cell")
              + ", and --strict allows none");
    }
  }

  /** Call once the transaction is committed. */
  void backUp() throws IOException {
    if (built != null) {
      built.backUp(layout, register);
    }
  }

  /** The same dictionary, on the parts where publishing has put them. */
  private RegisterDictionary published(RegisterDictionary revised, List<StoredPart> parts) {
    boolean inPlace =
        revised.parts().stream()
            .map(part -> part.file().path())
            .toList()
            .equals(parts.stream().map(part -> part.file().toString()).toList());
    return inPlace
        ? revised
        : RegisterDictionary.of(
            register,
            parts.stream().map(StoredPart::described).toList(),
            revised.choices(),
            measurements);
  }

  /**
   * A register with a damaged part keeps its views, which fail, rather than quietly lose a year.
   */
  private boolean hasDamagedPart(PartInventory inventory) {
    boolean damaged = false;
    for (PartInventory.ForeignFile foreign : inventory.foreignFiles()) {
      if (foreign.key().register().equals(register)
          && recorded.built().years().contains(foreign.key().year())) {
        report.fail(
            foreign.file(),
            foreign.why()
                + ", so the views of "
                + register
                + " were left as they were. Delete the file, and build its sources again");
        damaged = true;
      } else if (foreign.key().register().equals(register)) {
        report.warn(foreign.file() + " is not in the register: " + foreign.why());
      }
    }
    return damaged;
  }

  private boolean isInTheWay(DatabaseViews views, List<@Nullable Integer> years) {
    List<String> names = options.overwrite() ? List.of() : views.inTheWay(register, years);
    if (!names.isEmpty()) {
      report.fail(
          layout.database(),
          "Annals did not make "
              + Phrases.some(names)
              + ", so the views of "
              + register
              + " were not made. Rename it, or replace it with --overwrite");
    }
    return !names.isEmpty();
  }
}
