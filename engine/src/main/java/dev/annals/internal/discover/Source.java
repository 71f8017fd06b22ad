package dev.annals.internal.discover;

import static java.util.Objects.requireNonNull;

import dev.annals.SourceFile;
import dev.annals.internal.read.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * An input file.
 *
 * @param path as the user reached it, for messages
 * @param location its absolute path in its real folder, by which a store knows it
 * @param modified in microseconds
 */
public record Source(
    Path path, Path location, Format format, Placement placement, long bytes, long modified)
    implements SourceFile {

  /** Reads the file's attributes as they are now. */
  static Source of(Path path, Format format, Naming naming, Path input) throws IOException {
    Path absolute = path.toAbsolutePath();
    Path location =
        requireNonNull(absolute.getParent()).toRealPath().resolve(absolute.getFileName());
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    return new Source(
        path,
        location,
        format,
        naming.place(absolute.normalize(), input.toAbsolutePath().normalize()),
        attributes.size(),
        attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS));
  }

  /** What files that differ only in extension, in one folder, have in common. */
  public static String identity(Path location) {
    return location.resolveSibling(Naming.stem(location)).toString();
  }

  public Source placed(Placement elsewhere) {
    return new Source(path, location, format, elsewhere, bytes, modified);
  }

  /** Whether its size or time is no longer what it was when it was found. */
  public boolean hasChanged() throws IOException {
    return Files.size(location) != bytes
        || Files.getLastModifiedTime(location).to(TimeUnit.MICROSECONDS) != modified;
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
