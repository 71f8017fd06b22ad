package dev.annals.internal.source.discover;

import dev.annals.ReadOptions;
import dev.annals.SourceFile;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceFormat;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An input file.
 *
 * @param catalogs the SAS catalogs beside it
 */
public record FoundSource(
    SourceLocation holding,
    SourceFormat format,
    SourcePlacement placement,
    SasCatalogFinder.Beside catalogs)
    implements SourceFile {

  /** What files that differ only in extension, in one folder, have in common. */
  public static String identity(Path location) {
    return location.resolveSibling(PathNaming.stem(location)).toString();
  }

  public FoundSource placed(SourcePlacement elsewhere) {
    return new FoundSource(holding, format, elsewhere, catalogs);
  }

  /** How it is to be read: as the options say, and otherwise as before. */
  public ReadSettings settings(ReadSettings remembered, ReadOptions options) {
    return remembered.with(options, path(), catalogs.fingerprint()).only(format.settings());
  }

  /** Its bytes as a plain file, for as long as the result is open. */
  public UnpackedSource unpack(ReadContext bench) throws IOException {
    return UnpackedSource.of(holding, catalogs.files(), bench);
  }

  public Path location() {
    return holding.location();
  }

  public long modified() {
    return holding.modified();
  }

  @Override
  public Path path() {
    return holding.path();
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
}
