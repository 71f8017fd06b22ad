package dev.annals.internal.harmonise.tables;

import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.StoreLayout;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a store holds of a register's dictionary.
 *
 * @param choices with any edits that were made in SQL since it was built
 * @param partIds the ids of the parts that it was built with
 * @param spelling what the store's setting does to uninames, or null for nothing
 */
public record StoredDictionary(
    BuildSnapshot built,
    Choices choices,
    Map<String, String> measurements,
    Set<String> partIds,
    @Nullable UninameSpelling spelling) {

  public static final StoredDictionary NOTHING =
      new StoredDictionary(BuildSnapshot.NOTHING, Choices.NONE, Map.of(), Set.of(), null);

  /** For a register that the database does not have: the choices in its backup, if any. */
  public static StoredDictionary fromBackup(StoreLayout layout, String register) {
    Choices choices = ChoicesBackup.read(layout.choices(register));
    return new StoredDictionary(
        BuildSnapshot.restoring(choices),
        choices,
        Map.of(),
        Set.of(),
        UninameSpelling.read(layout).orElse(null));
  }

  /** Returns the dictionary without the edits that were made in SQL since it was built. */
  public StoredDictionary asBuilt() {
    return new StoredDictionary(built, built.choices(), measurements, partIds, spelling);
  }

  /** The register's parts, to read. Refuses if one that it was built with is gone. */
  public List<Part> partsOf(String register, PartInventory inventory) {
    List<Part> parts = inventory.described(register);
    built.years().stream().map(year -> new PartKey(register, year)).forEach(inventory::require);
    return parts;
  }
}
