package dev.annals.internal.source.read;

import com.google.gson.annotations.JsonAdapter;
import dev.annals.Inference;
import dev.annals.ReadOptions;
import dev.annals.internal.base.io.FileFingerprint;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The reading options of one source, as its part's footer keeps them.
 *
 * @param values those that are set, each of the type that its {@link ReadSetting} states
 * @param catalogs the names and checksums of the SAS catalogs, or of the layout, that the source
 *     was read with
 * @param revision the {@link SourceFormat#revision} that it was read by
 */
@JsonAdapter(ReadSettingsJson.class)
public record ReadSettings(
    Map<ReadSetting<?>, Object> values, @Nullable String catalogs, int revision) {
  public static final ReadSettings DEFAULT = new ReadSettings(Map.of(), null, 0);

  public ReadSettings {
    values = Map.copyOf(values);
  }

  @SuppressWarnings("unchecked") // Values come from the setting's own getter or type.
  public <T> Optional<T> get(ReadSetting<T> setting) {
    return Optional.ofNullable((T) values.get(setting));
  }

  public boolean has(ReadSetting<?> setting) {
    return values.containsKey(setting);
  }

  /** What the options alone set for a file. */
  public static ReadSettings asked(ReadOptions options, Path file) {
    return DEFAULT.with(options, file, null);
  }

  /** These settings, overridden by whatever the options set for the file. */
  public ReadSettings with(ReadOptions options, Path file, @Nullable String catalogsBeside) {
    Map<ReadSetting<?>, Object> merged = new HashMap<>(values);
    for (ReadOptions given : FileScopes.applying(options, file)) {
      for (ReadSetting<?> setting : ReadSetting.all()) {
        setting.getter.apply(given).ifPresent(value -> merged.put(setting, value));
      }
    }
    merged.entrySet().removeIf(entry -> entry.getKey().isClearedBy(entry.getValue()));
    return new ReadSettings(merged, catalogsBeside == null ? catalogs : catalogsBeside, revision);
  }

  /**
   * These settings with the checksum that the named layout now has, so that a change to it reads
   * the source again. One that is gone changes nothing.
   */
  public ReadSettings withLayoutChecked(ReadSettings remembered) {
    Optional<Path> layout = get(ReadSetting.LAYOUT).map(Path::of);
    try {
      return layout.isEmpty()
          ? this
          : new ReadSettings(
              values,
              layout.get().getFileName() + " " + FileFingerprint.of(layout.get()),
              revision);
    } catch (IOException gone) {
      return new ReadSettings(values, remembered.catalogs, revision);
    }
  }

  /** These settings, for a source that was read with no catalog. */
  public ReadSettings withoutCatalogs() {
    return new ReadSettings(values, null, revision);
  }

  /** These settings, for reading a source as this release reads its format. */
  public ReadSettings revised(SourceFormat format) {
    return new ReadSettings(values, catalogs, format.revision());
  }

  /** Whether the reading of the format has been corrected since a source was read with these. */
  public boolean predates(SourceFormat format) {
    return revision < format.revision();
  }

  /** Drops the settings that do not affect a format, so that changing them reads no file again. */
  public ReadSettings only(Set<SettingGroup> ofFormat) {
    Set<SettingGroup> groups = EnumSet.of(SettingGroup.NAMES, SettingGroup.TYPING_REQUEST);
    groups.addAll(ofFormat);
    if (groups.contains(SettingGroup.HEADER)) {
      groups.add(SettingGroup.SKIPPED_LINES);
    }
    if (groups.contains(SettingGroup.TYPING)
        || has(ReadSetting.INFER)
        || has(ReadSetting.COL_TYPES)) {
      groups.addAll(Set.of(SettingGroup.TYPING, SettingGroup.CELL_SPELLING));
    }
    return keeping(groups::contains);
  }

  /** The settings that leave the cells as the file has them. */
  public ReadSettings untyped() {
    return keeping(group -> !group.isTyping());
  }

  /** Whether any option of {@link TypingOptions} is set. */
  public boolean hasTyping() {
    return values.keySet().stream().anyMatch(setting -> setting.group.isTyping());
  }

  /** The options that are set, as plain values. {@link ReadSetting#options} is the way back. */
  public Map<String, Object> byName() {
    Map<String, Object> named = new LinkedHashMap<>();
    for (ReadSetting<?> setting : ReadSetting.all()) {
      get(setting).ifPresent(value -> named.put(setting.name, ReadSetting.plain(value)));
    }
    return named;
  }

  /** The flags of the options that are set, without their values. */
  public Set<String> flags() {
    Set<String> flags = new LinkedHashSet<>();
    byName().forEach((name, value) -> flags.add((value.equals(false) ? "--no-" : "--") + name));
    return flags;
  }

  public Optional<Charset> charset() {
    return get(ReadSetting.ENCODING).map(Charset::forName);
  }

  public Inference rules() {
    return get(ReadSetting.INFER).orElse(Inference.SAFE);
  }

  /** The decimal mark, unless the cells show another. */
  public char decimalPoint() {
    return get(ReadSetting.DECIMAL_MARK)
        .orElse(get(ReadSetting.GROUPING_MARK).equals(Optional.of('.')) ? ',' : '.');
  }

  /** The cells that mean missing, beside the empty one. */
  public List<String> missingCells() {
    return get(ReadSetting.NA).orElse(List.of("NA")).stream()
        .filter(cell -> !cell.isEmpty())
        .distinct()
        .toList();
  }

  /** Whether {@link #missingCells} are missing in quotes too, as when the user names them. */
  public boolean quotedNa() {
    return has(ReadSetting.NA);
  }

  private ReadSettings keeping(Predicate<SettingGroup> kept) {
    Map<ReadSetting<?>, Object> left = new HashMap<>(values);
    left.keySet().removeIf(setting -> !kept.test(setting.group));
    return new ReadSettings(left, kept.test(SettingGroup.CATALOGS) ? catalogs : null, revision);
  }
}
