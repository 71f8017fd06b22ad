package dev.annals.internal.use.recipe;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.Duplicates;
import dev.annals.UninameCase;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.source.discover.PlacingMemory;
import dev.annals.internal.source.discover.PlacingRules;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A recipe that was read, and has no mistake that shows without the data.
 *
 * @param rules the placing rules, with the globs that are excluded
 * @param leftOut the paths of the sources that stay out
 */
record RecipeFile(
    Path file,
    UninameCase uninames,
    PlacingRules rules,
    List<String> leftOut,
    Optional<Duplicates> duplicates,
    Map<String, Object> reading,
    Map<String, RegisterRecipe> registers,
    List<LookupPairs> lookups,
    List<RecipeTable> tables) {

  static final int VERSION = 1;
  static final String UNCHANGED = "Nothing was changed";

  private static final List<String> KEYS =
      List.of(
          "recipe",
          "uninames",
          "exclude",
          "left-out",
          "duplicates",
          "reading",
          "placing",
          "registers",
          RecipeTable.TABLES,
          LookupPairs.TABLES);

  static RecipeFile read(Path file) {
    MistakeList mistakes = new MistakeList();
    TomlValue root = TomlValue.parse(text(file), mistakes);
    TomlValue version = root.get("recipe");
    if (version.exists() && !version.text().equals("" + VERSION)) {
      version.mistake("this Annals reads recipes of version " + VERSION + ". Use a newer Annals");
    }
    mistakes.throwIfAny(file.toString(), UNCHANGED);
    Map<String, LookupPairs> lookups = new LinkedHashMap<>();
    Map<String, String> copies = new HashMap<>();
    root.allowing(KEYS)
        .get(LookupPairs.TABLES)
        .members()
        .forEach(table -> lookups.put(table.key(), LookupPairs.read(table)));
    lookups.forEach((name, pairs) -> copies.put(name, pairs.digest()));
    Map<String, Object> reading = RecipeReading.read(root.get("reading"), Map.of());
    RecipeFile recipe =
        new RecipeFile(
            file,
            root.get("uninames").constant(UninameCase.class).orElse(UninameCase.UPPER),
            rules(root),
            root.get("left-out").elements().stream().map(RecipePaths::read).toList(),
            root.get("duplicates").constant(Duplicates.class),
            reading,
            registers(root.get("registers"), reading, copies),
            List.copyOf(lookups.values()),
            RecipeTable.read(root.get(RecipeTable.TABLES)));
    recipe.checkSources(mistakes);
    mistakes.throwIfAny(file.toString(), UNCHANGED);
    return recipe;
  }

  List<RecipeSource> sources() {
    return registers.values().stream().flatMap(register -> register.sources().stream()).toList();
  }

  /** Windows PowerShell saves a command's output as UTF-16, with a byte-order mark. */
  private static String text(Path file) {
    try {
      byte[] bytes = Files.readAllBytes(file);
      Charset charset = bytes.length > 0 && bytes[0] == (byte) 0xff ? UTF_16 : UTF_8;
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      return text.replaceFirst("^\ufeff", "").replace("\r\n", "\n");
    } catch (CharacterCodingException e) {
      throw new AnnalsException(file + " is not UTF-8, as TOML must be. Save it as UTF-8", e);
    } catch (IOException e) {
      throw Phrases.about(file, e);
    }
  }

  private static PlacingRules rules(TomlValue root) {
    PlacingRules rules = RecipePlacing.read(root.get("placing"));
    for (TomlValue glob : root.get("exclude").elements()) {
      glob.checked(() -> BuildOptions.defaults().withExcludes(List.of(glob.text())));
      rules = rules.with(PlacingMemory.EXCLUDED, glob.node().asText(), "");
    }
    return rules;
  }

  private static Map<String, RegisterRecipe> registers(
      TomlValue tables, Map<String, Object> reading, Map<String, String> copies) {
    Map<String, RegisterRecipe> registers = new LinkedHashMap<>();
    for (TomlValue table : tables.members()) {
      RegisterRecipe register = RegisterRecipe.read(table, reading, copies);
      RegisterRecipe earlier = registers.putIfAbsent(register.name(), register);
      if (earlier != null) {
        table.mistake(register.name(), " is also in ", earlier.place());
      }
    }
    return registers;
  }

  private void checkSources(MistakeList mistakes) {
    Map<List<String>, RecipeSource> seen = new HashMap<>();
    Map<List<String>, RecipeSource> policies = new HashMap<>();
    for (RecipeSource source : sources()) {
      RecipeSource same =
          seen.putIfAbsent(List.of(source.register(), source.year(), source.path()), source);
      if (same != null) {
        mistakes.add(source.place(), source.path(), " is also in ", same.place());
      }
      if (leftOut.contains(source.path())) {
        mistakes.add(source.place(), source.path(), " is also in left-out");
      }
      if (source.duplicates().isPresent() && !source.year().isEmpty()) {
        RecipeSource other = policies.put(List.of(source.register(), source.year()), source);
        if (other != null && !other.duplicates().equals(source.duplicates())) {
          mistakes.add(
              source.place(), "a year has one policy, and ", other.place(), " gives another");
        }
      }
    }
  }
}
