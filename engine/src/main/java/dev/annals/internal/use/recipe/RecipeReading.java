package dev.annals.internal.use.recipe;

import dev.annals.ReadOptions;
import dev.annals.internal.source.discover.SourceLocation;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.store.files.SourceRecord;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reading options in a recipe, by the names of their flags. A layout's path leads from the root.
 */
final class RecipeReading {
  static final String LAYOUT = ReadSetting.LAYOUT.toString();

  private RecipeReading() {}

  /** Returns the shared options, and over them those of this table. */
  static Map<String, Object> read(TomlValue table, Map<String, Object> shared) {
    Map<String, Object> options = new LinkedHashMap<>(shared);
    for (TomlValue option : table.members()) {
      Object value = plain(option);
      if (option.checked(() -> ReadSetting.options(Map.of(option.key(), value))).isPresent()) {
        options.put(option.key(), value);
      }
    }
    return options;
  }

  static ReadOptions options(Map<String, Object> byName, Path root) {
    Map<String, Object> options = new LinkedHashMap<>(byName);
    options.computeIfPresent(
        LAYOUT, (name, path) -> RecipePaths.resolve(root, path.toString()).toString());
    return ReadSetting.options(options);
  }

  /** Returns the options that a source was read with, less a sheet that its path names. */
  static Map<String, Object> of(SourceRecord source, Path root) {
    Map<String, Object> options = new LinkedHashMap<>(source.options().byName());
    options.computeIfPresent(
        LAYOUT, (name, path) -> RecipePaths.relative(root, Path.of(path.toString())));
    if (SourceLocation.isSheet(source.path())) {
      options.remove(ReadSetting.SHEET.toString());
    }
    return options;
  }

  /** Returns the options that each of the sources either has or is not affected by. */
  static Map<String, Object> shared(List<SourceRecord> sources, Path root) {
    Map<String, Object> shared = new TreeMap<>();
    sources.forEach(source -> shared.putAll(of(source, root)));
    shared.remove(LAYOUT);
    shared
        .entrySet()
        .removeIf(option -> !sources.stream().allMatch(source -> fits(option, source)));
    return shared;
  }

  private static boolean fits(Map.Entry<String, Object> option, SourceRecord source) {
    ReadSettings own = source.options();
    ReadSettings with = own.with(ReadSetting.options(Map.ofEntries(option)), source.path(), null);
    return with.values().equals(own.values())
        || FormatRegistry.of(source.path())
            .filter(format -> with.only(format.settings()).values().equals(own.values()))
            .isPresent();
  }

  private static Object plain(TomlValue option) {
    if (option.node().isArray()) {
      return option.texts();
    }
    if (option.node().isBoolean()) {
      return option.isTrue();
    }
    boolean isNumber =
        option.node().isIntegralNumber() && !option.key().equals(ReadSetting.SHEET.toString());
    return isNumber ? (Object) option.node().longValue() : option.text();
  }
}
