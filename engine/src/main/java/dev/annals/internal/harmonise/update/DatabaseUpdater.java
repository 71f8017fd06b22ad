package dev.annals.internal.harmonise.update;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.ReplacingEdit;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.harmonise.tables.DescribedParts;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.DictionarySchema;
import dev.annals.internal.harmonise.tables.UninameSpelling;
import dev.annals.internal.sql.dictionary.VariableRenames;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartPublisher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Publishes a change of a store: its parts, its dictionary tables and its views.
 *
 * <p>Files and a database cannot change in one step, so the order keeps every client right:
 *
 * <ol>
 *   <li>The new dictionaries are worked out and checked. Clients get the old answer.
 *   <li>The journal is written. From here on, the next command finishes the publication.
 *   <li>Views that would meet a changed file are replaced by an error that says what to run, in the
 *       database and in the SQL for R and Python.
 *   <li>The files are swapped.
 *   <li>The new views are committed. Clients get the new answer.
 *   <li>The choices are backed up, that SQL is written, and the journal is deleted. A failure here
 *       is only a warning.
 * </ol>
 */
public final class DatabaseUpdater {
  static final String NOT_TIDIED = "not-tidied";

  private final DuckDbSession session;
  private final UpdateContext context;
  private final UpdateRequest request;
  private final SettledRegisters settled;
  private final SummaryBuilder done = new SummaryBuilder();

  public DatabaseUpdater(
      DuckDbSession session,
      UpdateContext context,
      UpdateRequest request,
      SettledRegisters settled) {
    this.settled = settled;
    this.session = session;
    this.context = context;
    this.request = request;
  }

  /**
   * Returns what was done. An edit that is refused is a failure there, and the rest goes ahead. If
   * this throws, the caller closes the session, which undoes what was not committed.
   */
  public SummaryBuilder update() throws IOException {
    UserViews userViews = new UserViews(session);
    session.execute("begin");
    DictionaryReader reader = new DictionaryReader(session, context.layout());
    DefinedUpdate defined = new DefinedUpdate(session, context, reader, done);
    List<RegisterUpdate> updates = revise(reader, defined);
    defined.revise(updates, request.defining());
    if (request.edit() instanceof ReplacingEdit whole) {
      defined.replace(whole);
    }
    DictionarySchema.migrate(session);
    PartPublisher publisher = new PartPublisher(context.layout(), context.inventory());
    Set<String> affected = publisher.begin();
    DatabaseViews views = new DatabaseViews(session);
    if (!affected.isEmpty()) {
      new ClientFiles(context.layout()).close(affected);
      updates.stream()
          .filter(update -> affected.contains(update.register()))
          .forEach(update -> update.closeViews(views));
      commit();
      session.execute("begin");
    }
    publisher.swap();
    for (RegisterUpdate update : updates) {
      settled.tellBefore(update.register(), done);
      update.apply(views);
    }
    settled.tellBefore(null, done);
    defined.apply();
    commit();
    tidy(updates, defined, publisher);
    userViews.warnOfBroken(done);
    return done;
  }

  private List<RegisterUpdate> revise(DictionaryReader reader, DefinedUpdate defined)
      throws IOException {
    reader.strayRows().forEach(done::tell);
    PartInventory inventory = context.inventory();
    Set<String> registers = new TreeSet<>(reader.registers());
    registers.addAll(inventory.byRegister().keySet());
    DescribedParts described = new DescribedParts(session, reader.exists());
    List<RegisterUpdate> updates = new ArrayList<>();
    for (String register : registers) {
      boolean changing = inventory.changingRegisters().contains(register);
      boolean current = !changing && described.areInPlace(register, inventory);
      if (current && settled.passesOver(register)) {
        continue;
      }
      List<PartKey> lost = described.keys(register).stream().filter(inventory::isLost).toList();
      if (!request.isBuild() && request.names(register)) {
        lost.forEach(inventory::require);
      }
      if (request.names(register) || changing || (!current && lost.isEmpty())) {
        RegisterUpdate update =
            new RegisterUpdate(session, context, register, reader.read(register), done);
        if (request.names(register) || changing || !described.areTheSame(register, inventory)) {
          update.revise(request, current, lost, defined);
        }
        updates.add(update);
      }
    }
    List.copyOf(updates).forEach(update -> followRenames(update, updates, reader));
    return updates;
  }

  /** Updates each register that links to a variable which this update renames. */
  private void followRenames(
      RegisterUpdate renaming, List<RegisterUpdate> updates, DictionaryReader reader) {
    VariableRenames renames = renaming.renames();
    if (renames.isEmpty()) {
      return;
    }
    for (String register : reader.linkingTo(renaming.register())) {
      if (updates.stream().noneMatch(update -> update.register().equals(register))) {
        updates.add(new RegisterUpdate(session, context, register, reader.read(register), done));
      }
      updates.stream()
          .filter(update -> update.register().equals(register))
          .forEach(update -> update.follow(renaming.register(), renames));
    }
  }

  private void commit() throws IOException {
    DurableFiles.step("commit", context.layout().database(), () -> session.execute("commit"));
  }

  /** The change is made by now, so a failure must not invite the user to make it again. */
  private void tidy(List<RegisterUpdate> updates, DefinedUpdate defined, PartPublisher publisher) {
    try {
      for (RegisterUpdate update : updates) {
        update.backUp();
      }
      if (request.isBuild()) {
        UninameSpelling.finishWayBack(context.layout());
      }
      defined.backUp();
      new ClientUpdate(session, context).write(updates, defined.resolved(), done);
      context.relocations().save();
      publisher.finish();
      for (RegisterUpdate update : updates) {
        update.finishComments();
      }
    } catch (IOException e) {
      done.tell(
          warning(
              NOT_TIDIED,
              "the change is made, but the files under .annals, such as the backup of your choices"
                  + " and the SQL for R and Python, are not up to date: ",
              Phrases.cause(e, context.layout().root()),
              ". Run ",
              context.layout().buildCommand()));
    }
  }
}
