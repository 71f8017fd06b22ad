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
 * An input file, with its format and the part that it goes to.
 *
 * @param catalogs the SAS catalogs beside it
 */
public record FoundSource(
    SourceLocation holding,
    SourceFormat format,
    SourcePlacement placement,
    SasCatalogFinder.Beside catalogs)
    implements SourceFile {

  /** The path without its extension. Files that share it are one source in several formats. */
  public static String identity(Path location) {
    return location.resolveSibling(PathNaming.stem(location)).toString();
  }

  public FoundSource placed(SourcePlacement elsewhere) {
    return new FoundSource(holding, format, elsewhere, catalogs);
  }

  /**
   * The settings to read this source with: the options, and else those that the store remembers.
   */
  public ReadSettings settings(ReadSettings remembered, ReadOptions options) {
    return remembered
        .with(options, path(), catalogs.fingerprint())
        .only(format.settings())
        .revised(format);
  }

  /** Unpacks the source, if it is compressed, to a file that lasts until the result is closed. */
  public UnpackedSource unpack(ReadContext context) throws IOException {
    return UnpackedSource.of(holding, catalogs.files(), context);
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
