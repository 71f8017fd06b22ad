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

/** Gives a session the views of a store's tables, each when it is first asked for. */
final class StoreNeighbours {
  private final StoreLayout layout;
  private final DuckDbSession session;
  private final Map<String, RegisterDictionary> added = new HashMap<>();

  /** Begins an empty database with the views of one table, as it was opened. */
  StoreNeighbours(StoreLayout layout, DuckDbSession session, RegisterDictionary own) {
    this.layout = layout;
    this.session = session;
    added.put(own.register(), create(own));
  }

  /** Adds a table, if the store has one of that name. */
  void addIfAny(String name) {
    try {
      if (layout.registerFolders().stream().anyMatch(name::equalsIgnoreCase)) {
        add(name);
      }
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
  }

  /** Adds a table and returns its dictionary, or refuses if the store has none of that name. */
  RegisterDictionary add(String name) {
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
    new DatabaseViews(session).create(dictionary);
    return dictionary;
  }
}
