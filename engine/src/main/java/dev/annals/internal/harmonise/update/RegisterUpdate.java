package dev.annals.internal.harmonise.update;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.harmonise.checks.Edit;
import dev.annals.internal.harmonise.checks.Revision;
import dev.annals.internal.harmonise.notices.DateOrders;
import dev.annals.internal.harmonise.notices.News;
import dev.annals.internal.harmonise.tables.Built;
import dev.annals.internal.harmonise.tables.DictionaryWriter;
import dev.annals.internal.harmonise.tables.Recorded;
import dev.annals.internal.harmonise.tables.Views;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.files.Inventory;
import dev.annals.internal.store.files.Measurements;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.Relocations;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The update of one register's dictionary tables and views. */
final class RegisterUpdate {
  private final Session session;
  private final StoreLayout layout;
  private final String register;
  private final Recorded recorded;
  private final BuildOptions options;
  private final Report report;
  private final Measurements measurements;
  private @Nullable Revision revision;
  private @Nullable Built built;

  RegisterUpdate(
      Session session,
      StoreLayout layout,
      String register,
      Recorded recorded,
      BuildOptions options,
      Report report) {
    this.session = session;
    this.layout = layout;
    this.register = register;
    this.recorded = recorded;
    this.options = options;
    this.report = report;
    this.measurements = new Measurements(session, recorded.measurements());
  }

  String register() {
    return register;
  }

  /** Works the new dictionary out, wherever the parts lie now. */
  void revise(List<StoredPart> stored, @Nullable Edit edit) {
    List<Part> parts = stored.stream().map(StoredPart::described).toList();
    if (!parts.isEmpty() && edit != null && edit.concerns(register, parts)) {
      try {
        revision = Revision.of(register, parts, recorded, edit, measurements, report);
        return;
      } catch (AnnalsException e) {
        report.refuse(layout.root().resolve(register), e);
      }
    }
    revision =
        parts.isEmpty() ? null : Revision.of(register, parts, recorded, null, measurements, report);
  }

  /**
   * Where the parts are those that were described, and no choice has changed, nothing is written.
   */
  void apply(
      List<StoredPart> parts,
      boolean samePartsAsBefore,
      Inventory inventory,
      Views views,
      Relocations relocations)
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
        && Built.of(revision.after()).equals(recorded.built())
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
    Dictionary dictionary = published(revision.after(), parts);
    built = Built.of(dictionary);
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

  private void tell(Revision revised, List<StoredPart> parts) {
    Dictionary dictionary = revised.after();
    News.tell(revised, recorded.built(), report);
    List<String> dates = DateOrders.thatDiffer(parts);
    if (!dates.isEmpty()) {
      report.warn(
          register
              + ": the sources order day and month differently, which --col-types with a pattern"
              + " overrules: "
              + Words.some(dates));
    }
    if (options.strict() && dictionary.invalidCells() > 0) {
      report.fail(
          layout.root().resolve(register),
          "it has "
              + Words.count(dictionary.invalidCells(), "invalid cell")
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
  private Dictionary published(Dictionary revised, List<StoredPart> parts) {
    boolean inPlace =
        revised.parts().stream()
            .map(part -> part.file().path())
            .toList()
            .equals(parts.stream().map(part -> part.file().toString()).toList());
    return inPlace
        ? revised
        : Dictionary.of(
            register,
            parts.stream().map(StoredPart::described).toList(),
            revised.choices(),
            measurements);
  }

  /**
   * A register with a damaged part keeps its views, which fail, rather than quietly lose a year.
   */
  private boolean hasDamagedPart(Inventory inventory) {
    boolean damaged = false;
    for (Inventory.Stranger stranger : inventory.strangers()) {
      if (stranger.key().register().equals(register)
          && recorded.built().years().contains(stranger.key().year())) {
        report.fail(
            stranger.file(),
            stranger.why()
                + ", so the views of "
                + register
                + " were left as they were. Delete the file, and build its sources again");
        damaged = true;
      } else if (stranger.key().register().equals(register)) {
        report.warn(stranger.file() + " is not in the register: " + stranger.why());
      }
    }
    return damaged;
  }

  private boolean isInTheWay(Views views, List<@Nullable Integer> years) {
    List<String> names = options.overwrite() ? List.of() : views.inTheWay(register, years);
    if (!names.isEmpty()) {
      report.fail(
          layout.database(),
          "Annals did not make "
              + Words.some(names)
              + ", so the views of "
              + register
              + " were not made. Rename it, or replace it with --overwrite");
    }
    return !names.isEmpty();
  }
}
