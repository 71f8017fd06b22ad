package dev.annals.internal.use.recipe;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.annals.UninameCase;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.checks.UninameRespeller;
import dev.annals.internal.harmonise.defined.ResolvedTables;
import dev.annals.internal.harmonise.defined.StoredDefinitions;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.tables.DictionaryReader;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.harmonise.tables.UninameSpelling;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import dev.annals.internal.source.discover.SourceLocation;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.ScanningProbe;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.store.plan.DeliveryRules;
import dev.annals.internal.store.plan.RememberedPlacing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints everything that the user decided for a store. It reads no source. */
public final class StoreRecipe {
  private final StoreLayout layout;
  private final PartInventory inventory;
  private final MovedSources relocations;
  private final PlacingRules rules;
  private final boolean isLowerCase;
  private final TomlText toml = new TomlText();

  /** The copy of each lookup table, by its name in the recipe. */
  private final Map<String, String> copies = new LinkedHashMap<>();

  private StoreRecipe(StoreLayout layout) throws IOException {
    this.layout = layout;
    inventory = PartInventory.published(layout);
    relocations = new MovedSources(layout);
    rules = new RememberedPlacing(layout).rules();
    isLowerCase = UninameSpelling.of(layout) == UninameCase.LOWER;
  }

  /** Returns the recipe, with paths from this root, or with null from the sources' own folder. */
  public static String of(Path store, @Nullable Path root) {
    StoreLayout layout = StoreLayout.at(store);
    try {
      StoreRecipe recipe = new StoreRecipe(layout);
      if (recipe.inventory.parts().isEmpty()) {
        throw layout.notAStore();
      }
      return recipe.write(root == null ? null : StoreLayout.at(root).root());
    } catch (IOException e) {
      throw Phrases.about(store, e);
    }
  }

  private String write(@Nullable Path givenRoot) {
    List<Path> held = held(inventory.parts()).stream().map(one -> one.origin().path()).toList();
    List<Path> leftOut = leftOut(held);
    Path root =
        givenRoot != null
            ? givenRoot
            : RecipePaths.common(Stream.concat(held.stream(), leftOut.stream()).toList());
    toml.comment("A recipe for Annals: annals build RAW --recipe FILE -o STORE");
    toml.put("recipe", RecipeFile.VERSION);
    if (isLowerCase) {
      toml.put("uninames", Phrases.spelled(UninameCase.LOWER));
    }
    toml.putRows("exclude", rules.of(PlacingMemory.EXCLUDED).keySet());
    toml.putRows(
        "left-out", leftOut.stream().map(one -> RecipePaths.relative(root, one)).sorted().toList());
    RecipePlacing.write(rules, toml);
    try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
      for (String register : inventory.byRegister().keySet()) {
        toml.table("registers", register);
        new SourceListing(held(inventory.parts(register)), new DeliveryRules(rules), root)
            .write(toml);
        writeChoices(register, session);
      }
      RecipeTable.write(
          new ResolvedTables(
              StoredDefinitions.list(layout),
              inventory.byRegister().keySet(),
              register -> dictionary(register, DictionaryReader.copy(layout, register), session)),
          toml);
      copies.forEach((name, copy) -> LookupPairs.of(session, layout, copy).write(name, toml));
    }
    return toml.toString();
  }

  private List<HeldSource> held(Collection<StoredPart> parts) {
    return HeldSource.of(parts).stream()
        .map(one -> new HeldSource(one.key(), relocations.current(one.origin()), one.shares()))
        .toList();
  }

  /** The sources that were removed, or that a plan left out, and that have not come back. */
  private List<Path> leftOut(List<Path> held) {
    Map<Path, Path> movedFolders = movedFolders();
    Set<Path> kept = Set.copyOf(held);
    return Stream.of(PlacingMemory.REMOVED, PlacingMemory.PLAN)
        .flatMap(option -> rules.of(option).keySet().stream())
        .map(Path::of)
        .filter(Path::isAbsolute)
        .map(path -> SourceLocation.exists(path) ? path : moved(path, movedFolders))
        .filter(path -> !kept.contains(path))
        .distinct()
        .toList();
  }

  /** The new place of each folder from which sources have moved. */
  private Map<Path, Path> movedFolders() {
    Map<Path, Path> moved = new HashMap<>();
    for (HeldSource source : HeldSource.of(inventory.parts())) {
      Path was = source.origin().path();
      Path is = relocations.current(source.origin()).path();
      while (!was.equals(is) && Objects.equals(was.getFileName(), is.getFileName())) {
        if (was.getParent() == null || is.getParent() == null) {
          break;
        }
        was = was.getParent();
        is = is.getParent();
        moved.put(was, is);
      }
    }
    return moved;
  }

  private static Path moved(Path path, Map<Path, Path> folders) {
    return RecipePaths.above(path)
        .filter(folders::containsKey)
        .findFirst()
        .map(old -> requireNonNull(folders.get(old)).resolve(old.relativize(path)))
        .orElse(path);
  }

  private void writeChoices(String register, DuckDbSession session) {
    StoredDictionary stored = DictionaryReader.copy(layout, register);
    if (stored.built().years().isEmpty() && !stored.choices().hasAny()) {
      return;
    }
    RegisterDictionary dictionary = dictionary(register, stored, session);
    IdleChoices idle = new IdleChoices(dictionary, new ScanningProbe(session, Map.of()));
    Choices choices = dictionary.choices();
    toml.putRows("columns", ColumnRules.of(dictionary, column -> usualName(column, dictionary)));
    toml.putRows(
        "variables",
        choices.variables().stream()
            .filter(known -> known.uniclass() != null || known.label() != null)
            .sorted(comparing(known -> fold(known.uniname())))
            .map(known -> IdleChoices.marked(row(known), !idle.has(known.uniname())))
            .toList());
    if (choices.ownOrder()) {
      toml.putRows("order", dictionary.variables().stream().map(Variable::uniname).toList());
    }
    ChoiceKinds.ALL.forEach(kind -> ChoiceLists.write(kind, choices, idle, this::tableName, toml));
  }

  private RegisterDictionary dictionary(
      String register, StoredDictionary stored, DuckDbSession session) {
    DataProbe probe = new ScanningProbe(session, stored.measurements());
    List<Part> parts = stored.partsOf(register, inventory);
    return new UninameRespeller(register, stored.spelling(), probe)
        .all(RegisterDictionary.of(register, parts, stored.choices(), probe));
  }

  private String usualName(String column, RegisterDictionary dictionary) {
    String name = fold(column) + (dictionary.isReserved(column) ? "_IN_FILE" : "");
    return isLowerCase ? name.toLowerCase(Locale.ROOT) : name;
  }

  private static Map<String, Object> row(Choices.KnownVariable known) {
    Map<String, Object> row = new LinkedHashMap<>(Map.of("uniname", known.uniname()));
    Optional.ofNullable(known.uniclass()).ifPresent(uniclass -> row.put("uniclass", uniclass));
    Optional.ofNullable(known.label()).ifPresent(label -> row.put("label", label));
    return row;
  }

  /** A table is named by where it came from, with a number if another table came from there too. */
  private String tableName(Lookup lookup) {
    String name = lookup.source();
    for (int n = 2;
        !copies.computeIfAbsent(name, free -> lookup.table()).equals(lookup.table());
        n++) {
      name = lookup.source() + " " + n;
    }
    return name;
  }
}
