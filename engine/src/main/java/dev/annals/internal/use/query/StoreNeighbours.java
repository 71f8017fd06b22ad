package dev.annals.internal.use.query;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Gives a session the views of a store's tables, each when it is first asked for. */
final class StoreNeighbours {
  private final StoreLayout layout;
  private final DuckDbSession session;
  private final Map<String, RegisterDictionary> added = new HashMap<>();

  /** Begins an empty database with the views of one table, as it was opened. */
  StoreNeighbours(StoreLayout layout, DuckDbSession session, OpenRegister own) {
    this.layout = layout;
    this.session = session;
    OpenDefinition definition = own.definition();
    added.put(own.name(), definition == null ? create(own.stored()) : create(definition));
  }

  /** Adds a table, if the store has one of that name. */
  void addIfAny(String name) {
    try {
      if (layout.registerFolders().stream().anyMatch(name::equalsIgnoreCase)
          || StoreCatalog.definedNamed(layout, name).isPresent()) {
        add(name);
      }
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  /** Adds a table and returns its dictionary, or refuses if the store has none of that name. */
  RegisterDictionary add(String name) {
    Optional<String> defined = StoreCatalog.definedNamed(layout, name);
    if (defined.isPresent()) {
      return added.computeIfAbsent(
          defined.get(),
          found -> create(OpenDefinition.of(new StoreCatalog(layout, session), found)));
    }
    return added.computeIfAbsent(layout.registerNamed(name), found -> create(describe(found)));
  }

  private RegisterDictionary describe(String register) {
    try {
      return RegisterOpener.describe(
          session,
          register,
          PartInventory.published(layout, register),
          DictionaryReader.copy(layout, register));
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  private RegisterDictionary create(RegisterDictionary dictionary) {
    DatabaseViews views = new DatabaseViews(session);
    if (!views.exists(dictionary.register())) {
      views.create(dictionary);
    }
    return dictionary;
  }

  private RegisterDictionary create(OpenDefinition definition) {
    definition.createViews(session);
    return definition.dictionary();
  }
}
