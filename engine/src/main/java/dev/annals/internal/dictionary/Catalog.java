package dev.annals.internal.dictionary;

import dev.annals.BuildOptions;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.report.Report;
import dev.annals.internal.report.Words;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.store.Inventory;
import dev.annals.internal.store.PartKey;
import dev.annals.internal.store.Publisher;
import dev.annals.internal.store.Relocations;
import dev.annals.internal.store.StoreLayout;
import dev.annals.internal.store.StoredPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a store's database up to date with its parts, in place and in one transaction. */
public final class Catalog {
  private final Session session;
  private final StoreLayout layout;
  private final BuildOptions options;
  private final Report report;

  public Catalog(Session session, StoreLayout layout, BuildOptions options, Report report) {
    this.session = session;
    this.layout = layout;
    this.options = options;
    this.report = report;
  }

  /**
   * Publishes the parts that wait, and describes all. If it fails, closing the session undoes it.
   */
  public void update(Inventory inventory, Relocations relocations) throws IOException {
    session.execute("begin");
    DictionaryReader reader = new DictionaryReader(session, layout.database());
    SortedMap<String, DictionaryReader.Recorded> recorded = new TreeMap<>();
    Stream.concat(reader.registers().stream(), inventory.byRegister().keySet().stream())
        .forEach(register -> recorded.computeIfAbsent(register, reader::read));
    if (!reader.exists()) {
      DictionarySchema.create(session);
    }
    new Publisher(layout).settle(inventory);

    Report done = new Report();
    Views views = new Views(session);
    Map<String, List<StoredPart>> parts = inventory.byRegister();
    for (Map.Entry<String, DictionaryReader.Recorded> entry : recorded.entrySet()) {
      Update update =
          new Update(
              entry.getKey(),
              entry.getValue(),
              parts.getOrDefault(entry.getKey(), List.of()),
              views,
              done);
      if (update.isPossible(inventory)) {
        update.apply(relocations);
      }
    }
    session.execute("commit");
    report.add(done);
  }

  /** The update of one register. */
  private final class Update {
    private final String register;
    private final DictionaryReader.Recorded before;
    private final List<StoredPart> parts;
    private final List<@Nullable Integer> years = new ArrayList<>();
    private final Views views;
    private final Report done;

    Update(
        String register,
        DictionaryReader.Recorded before,
        List<StoredPart> parts,
        Views views,
        Report done) {
      this.register = register;
      this.before = before;
      this.parts = parts;
      this.views = views;
      this.done = done;
      parts.forEach(part -> years.add(part.key().year()));
    }

    /**
     * A register with a damaged part keeps its views, which fail, rather than quietly lose a year.
     */
    boolean isPossible(Inventory inventory) {
      boolean possible = true;
      for (Inventory.Stranger stranger : inventory.strangers()) {
        if (stranger.key().register().equals(register)
            && before.years().contains(stranger.key().year())) {
          done.fail(
              stranger.file(),
              stranger.why()
                  + ", so the views of "
                  + register
                  + " were left as they were. Delete the file, and build its sources again");
          possible = false;
        } else if (stranger.key().register().equals(register)) {
          done.warn(stranger.file() + " is not in the register: " + stranger.why());
        }
      }
      List<String> inTheWay =
          parts.isEmpty() || options.overwrite() ? List.of() : views.inTheWay(register, years);
      if (!inTheWay.isEmpty()) {
        done.fail(
            layout.database(),
            "Annals did not make "
                + Words.some(inTheWay)
                + ", so the views of "
                + register
                + " were not made. Rename it, or replace it with --overwrite");
      }
      return possible && inTheWay.isEmpty();
    }

    void apply(Relocations relocations) throws IOException {
      before.years().stream()
          .filter(year -> !years.contains(year))
          .forEach(
              year ->
                  done.warn(
                      "the part " + new PartKey(register, year) + " is no longer in the store"));
      views.drop(register, before.years(), false);
      DictionaryWriter writer = new DictionaryWriter(session, register);
      writer.writeParts(parts, relocations);
      if (parts.isEmpty()) {
        // Its variables stay, so that the user's choices apply if it comes back.
        return;
      }
      Measurements measurements = new Measurements(session, before.measurements());
      Dictionary dictionary =
          Dictionary.of(
              register,
              parts.stream().map(StoredPart::described).toList(),
              before.choices(),
              measurements);
      writer.writeVariables(dictionary);
      writer.writeMeasurements(measurements.used());
      views.drop(register, years, options.overwrite());
      views.create(dictionary);
      News.tell(dictionary, before, done);
      if (options.strict() && dictionary.invalidCells() > 0) {
        done.fail(
            layout.root().resolve(register),
            "it has "
                + Words.count(dictionary.invalidCells(), "invalid cell")
                + ", and --strict allows none");
      }
    }
  }
}
