package dev.annals.internal.query;

import dev.annals.AnnalsException;
import dev.annals.Register;
import dev.annals.internal.dictionary.DictionaryReader;
import dev.annals.internal.dictionary.Measurements;
import dev.annals.internal.dictionary.Views;
import dev.annals.internal.duckdb.Databases;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.report.Words;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.Inventory;
import dev.annals.internal.store.StoreLayout;
import dev.annals.internal.store.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens a register in a database of its own, in memory. */
public final class Registers {
  private Registers() {}

  public static Register read(Path path) {
    try {
      Path real = path.toRealPath();
      Path parent = real.getParent();
      if (parent != null && Files.isDirectory(real)) {
        StoreLayout layout = new StoreLayout(parent);
        String name = real.getFileName().toString();
        Inventory inventory = Inventory.published(layout, name);
        if (!inventory.parts().isEmpty()) {
          DictionaryReader.Recorded recorded =
              DictionaryReader.copy(layout, List.of(name))
                  .getOrDefault(name, DictionaryReader.Recorded.NOTHING);
          return open(
              Databases.inMemory(spill(layout)),
              session -> describe(session, name, inventory, recorded));
        }
      }
      ForeignParts foreign = new ForeignParts(real);
      return open(
          Databases.inMemory(null),
          session ->
              Dictionary.of(
                  foreign.register(),
                  foreign.parts(session),
                  Choices.NONE,
                  new Measurements(session, Map.of())));
    } catch (IOException e) {
      throw Words.about(path, e);
    }
  }

  /** The dictionary of a register in a store, as its parts are now. */
  static Dictionary describe(
      Session session, String register, Inventory inventory, DictionaryReader.Recorded recorded) {
    for (Inventory.Stranger stranger : inventory.strangers()) {
      if (stranger.key().register().equals(register)) {
        throw new AnnalsException(
            stranger.file()
                + ": "
                + stranger.why()
                + ". The register would lack it, so it was not opened");
      }
    }
    List<Part> parts =
        inventory.parts().stream()
            .filter(part -> part.key().register().equals(register))
            .map(StoredPart::described)
            .toList();
    return Dictionary.of(
        register, parts, recorded.choices(), new Measurements(session, recorded.measurements()));
  }

  /**
   * Inside the store, since the data is confidential. DuckDB makes the folder only if it needs it.
   */
  static @Nullable Path spill(StoreLayout layout) {
    return Files.isWritable(layout.state())
        ? layout.state().resolve("spill-" + UUID.randomUUID())
        : null;
  }

  private static Register open(Session session, Function<Session, Dictionary> describe) {
    try {
      Dictionary dictionary = describe.apply(session);
      new Views(session).create(dictionary);
      return new OpenRegister(session, dictionary);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }
}
