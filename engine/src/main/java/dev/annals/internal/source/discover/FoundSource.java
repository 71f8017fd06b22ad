package dev.annals.internal.source.discover;

import dev.annals.ReadOptions;
import dev.annals.SourceFile;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An input file, with its format and the part that it goes to.
 *
 * @param catalogs the SAS catalogs beside it
 * @param name what its path says of its register and year
 * @param chosen the sheet that it consists of, where the search has settled that
 */
public record FoundSource(
    SourceLocation holding,
    SourceFormat format,
    SourcePlacement placement,
    SasCatalogFinder.Beside catalogs,
    SourceName name,
    @Nullable ChosenSheet chosen)
    implements SourceFile {

  /** The path without its extension. Files that share it are one source in several formats. */
  public static String identity(Path location) {
    return location.resolveSibling(PathNaming.stem(location)).toString();
  }

  public FoundSource placed(SourcePlacement elsewhere) {
    return new FoundSource(holding, format, elsewhere, catalogs, name, chosen);
  }

  FoundSource named(SourceName other) {
    return new FoundSource(holding, format, placement, catalogs, other, chosen);
  }

  /** One sheet of this file. */
  FoundSource sheet(ChosenSheet sheet) {
    if (!sheet.isSource()) {
      return new FoundSource(holding, format, placement, catalogs, name, sheet);
    }
    if (FormatRegistry.takesLayout(holding.path())) {
      // A record type says nothing of the year, so its file's name goes on placing it.
      return new FoundSource(
          holding.sheet(sheet.name()),
          FormatRegistry.FIXED_WIDTH,
          placement,
          catalogs,
          name,
          sheet);
    }
    SourceName own = SourceName.of(name.file().resolve(sheet.fileName()), name.input());
    return new FoundSource(
        holding.sheet(sheet.name()), format, own.placement(), catalogs, own, sheet);
  }

  /**
   * The settings to read this source with: the options, and else those that the store remembers.
   */
  public ReadSettings settings(ReadSettings remembered, ReadOptions options) {
    ReadSettings asked = remembered.with(options, path(), catalogs.fingerprint());
    SourceFormat readAs = FormatRegistry.readAs(format, holding.path(), asked);
    Map<ReadSetting<?>, Object> values = new HashMap<>(asked.values());
    if (chosen != null) {
      values.compute(
          ReadSetting.SHEET,
          (setting, all) -> chosen.isSource() ? chosen.name() : remembered.values().get(setting));
    }
    return new ReadSettings(values, asked.catalogs(), readAs.revision())
        .only(readAs.settings())
        .withLayoutChecked(remembered);
  }

  /** The flags of those options that bear on this source. */
  public Set<String> flagsTaken(ReadOptions options) {
    Set<String> flags = settings(ReadSettings.DEFAULT, options).flags();
    if (chosen != null && askedSheet(options).isPresent()) {
      flags.add("--sheet");
    }
    return flags;
  }

  /** The sheet that the options ask for in this file. */
  public Optional<String> askedSheet(ReadOptions options) {
    return ReadSettings.asked(options, holding.path()).get(ReadSetting.SHEET);
  }

  boolean isFixedWidth() {
    return format.equals(FormatRegistry.FIXED_WIDTH);
  }

  /** Unpacks the source, if it is compressed, to a file that lasts until the result is closed. */
  public UnpackedSource unpack(ReadContext context) throws IOException {
    return UnpackedSource.of(holding, catalogs.files(), context);
  }

  /** Of files that are one source in several formats, the one of the lowest rank is read. */
  public int rank() {
    return FormatRegistry.rank(format, holding.path());
  }

  public Path location() {
    return withSheet(holding.location());
  }

  public long modified() {
    return holding.modified();
  }

  @Override
  public Path path() {
    return withSheet(holding.path());
  }

  @Override
  public long bytes() {
    return holding.bytes();
  }

  @Override
  public String kind() {
    return format.kind();
  }

  @Override
  public String register() {
    return placement.register();
  }

  @Override
  public @Nullable Integer year() {
    return placement.year();
  }

  @Override
  public @Nullable String period() {
    return placement.period();
  }

  @Override
  public @Nullable String sheet() {
    return chosen != null && chosen.isSource() ? chosen.name() : null;
  }

  private Path withSheet(Path file) {
    return chosen != null && chosen.isSource() ? file.resolve(chosen.fileName()) : file;
  }
}
