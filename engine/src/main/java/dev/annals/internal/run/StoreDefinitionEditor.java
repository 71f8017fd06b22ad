package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.DefinitionEditor;
import dev.annals.SqlDialect;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.defined.DefinitionRevision;
import dev.annals.internal.harmonise.defined.StoredDefinitions;
import dev.annals.internal.harmonise.update.UpdateRequest;
import dev.annals.internal.sql.defined.TableDefinition;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.query.StoreCatalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The defined tables of a store. Each call looks at the store afresh. */
public final class StoreDefinitionEditor implements DefinitionEditor {
  private final StoreLayout layout;
  private final boolean dryRun;

  private StoreDefinitionEditor(StoreLayout layout, boolean dryRun) {
    this.layout = layout;
    this.dryRun = dryRun;
  }

  public static DefinitionEditor of(Path store) {
    StoreLayout layout = StoreLayout.at(store);
    try {
      if (!Files.exists(layout.database()) && PartInventory.published(layout).parts().isEmpty()) {
        throw layout.notAStore();
      }
    } catch (IOException e) {
      throw Phrases.about(store, e);
    }
    return new StoreDefinitionEditor(layout, false);
  }

  @Override
  public DefinitionEditor dryRun() {
    return new StoreDefinitionEditor(layout, true);
  }

  @Override
  public Map<String, String> list() {
    Map<String, String> selects = new LinkedHashMap<>();
    StoredDefinitions.list(layout).forEach(one -> selects.put(one.name(), one.sql()));
    return Collections.unmodifiableMap(selects);
  }

  @Override
  public Summary define(String name, String select) {
    TableDefinition definition = definition(name, select);
    return change(
        stored -> {
          List<TableDefinition> all = new ArrayList<>(stored);
          all.replaceAll(one -> one.name().equals(definition.name()) ? definition : one);
          if (!all.contains(definition)) {
            all.add(definition);
          }
          return all;
        });
  }

  @Override
  public Summary remove(String name) {
    return change(
        stored -> {
          TableDefinition removed =
              Phrases.named(
                  name, stored, TableDefinition::name, layout.root() + " has no defined table");
          return stored.stream().filter(one -> !one.equals(removed)).toList();
        });
  }

  @Override
  public Summary replaceAll(Map<String, String> selectsByName) {
    List<TableDefinition> all = new ArrayList<>();
    selectsByName.forEach((name, select) -> all.add(definition(name, select)));
    if (all.stream().map(TableDefinition::name).distinct().count() < all.size()) {
      throw new AnnalsException("two defined tables have names that differ only in letter case");
    }
    return change(stored -> all);
  }

  @Override
  public String sql(String name, SqlDialect dialect, @Nullable String root) {
    StoreOpener.open(layout.root()).close();
    try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
      return new StoreCatalog(layout, session).script(name, dialect, root);
    }
  }

  private static TableDefinition definition(String name, String select) {
    return new TableDefinition(
        name.toLowerCase(Locale.ROOT), select.replaceFirst("^\\ufeff", "").strip());
  }

  private Summary change(UnaryOperator<List<TableDefinition>> edit) {
    SummaryBuilder summary = new SummaryBuilder();
    if (dryRun) {
      try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
        StoreCatalog catalog = new StoreCatalog(layout, session);
        DefinitionRevision.check(
            catalog.defined(), catalog.resolve(edit.apply(catalog.definitions())), summary);
      }
      return summary;
    }
    try (StoreTransaction change = new StoreTransaction(layout, BuildOptions.defaults(), summary)) {
      change.publish(UpdateRequest.defining(edit));
      layout.waitingNotice().ifPresent(summary::tell);
    } catch (IOException e) {
      throw Phrases.about(layout.root(), e);
    }
    SummaryBuilder.throwIfAny(summary.failures());
    return summary;
  }
}
