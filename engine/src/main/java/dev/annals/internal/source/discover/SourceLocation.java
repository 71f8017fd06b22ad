package dev.annals.internal.source.discover;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.io.FileFingerprint;
import dev.annals.internal.base.io.WindowsPaths;
import dev.annals.internal.source.discover.ZipArchives.Member;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.StreamCompression;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Where a file's bytes are: on the disk, or in a zip archive.
 *
 * @param path as the user reached it. That of a member goes on from its archive's, as if that were
 *     a folder.
 * @param location the same, absolute and in its real folder, by which a store knows it
 * @param file the file on the disk
 * @param fileBytes its size when it was found
 * @param modified its time then, in microseconds
 * @param sheet the one sheet of the file that is meant, or empty for the whole file
 */
public record SourceLocation(
    Path path,
    Path location,
    Path file,
    long fileBytes,
    long modified,
    @Nullable Member member,
    String sheet) {

  static SourceLocation of(Path path) throws IOException {
    Path absolute = path.toAbsolutePath();
    Path location =
        requireNonNull(absolute.getParent()).toRealPath().resolve(absolute.getFileName());
    BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
    return new SourceLocation(
        path,
        location,
        location,
        attributes.size(),
        attributes.lastModifiedTime().to(TimeUnit.MICROSECONDS),
        null,
        "");
  }

  /** Whether the file at a location is still there, or the archive or workbook that it was in. */
  public static boolean exists(Path location) {
    return Files.exists(location)
        || ZipArchives.around(location).isPresent()
        || (SheetSources.isSheet(location) && Files.exists(requireNonNull(location.getParent())));
  }

  /** Whether a location is that of a sheet, which goes on from its workbook's. */
  public static boolean isSheet(Path location) {
    return SheetSources.isSheet(location);
  }

  /** A member of this archive. */
  SourceLocation holding(Member one) {
    Path within = WindowsPaths.fromSlashes(one.name());
    return new SourceLocation(
        path.resolve(within), location.resolve(within), file, fileBytes, modified, one, "");
  }

  SourceLocation sheet(String name) {
    return new SourceLocation(path, location, file, fileBytes, modified, member, name);
  }

  /** The first bytes as they are stored, without unpacking a compressed file. */
  byte[] head(int count) throws IOException {
    if (member != null) {
      return ZipArchives.head(file, member, count);
    }
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes(count);
    }
  }

  String name() {
    return String.valueOf(path.getFileName());
  }

  public long bytes() {
    return member == null ? fileBytes : member.bytes();
  }

  public boolean isPacked() {
    return member != null || StreamCompression.ofName(path).isPresent();
  }

  /** A checksum of the bytes. For a member of an archive it is the CRC that the archive lists. */
  public String fingerprint() throws IOException {
    String ofFile = member == null ? FileFingerprint.of(file) : Long.toHexString(member.checksum());
    return sheet.isEmpty() ? ofFile : ofFile + "/" + sheet;
  }

  /** Whether its size or time is no longer what it was when it was found. */
  public boolean hasChanged() throws IOException {
    return Files.size(file) != fileBytes
        || Files.getLastModifiedTime(file).to(TimeUnit.MICROSECONDS) != modified;
  }

  /** Returns a plain file with these bytes: the file itself, or else {@code scratch}, filled. */
  Path unpack(Path scratch) throws IOException {
    StreamCompression compression = StreamCompression.ofName(path).orElse(null);
    if (member != null && compression == null) {
      ZipArchives.read(
          file, member, in -> StreamCompression.copy(in, member.storedBytes(), scratch));
    } else if (member != null && compression != null) {
      ZipArchives.read(file, member, in -> compression.unpack(in, member.storedBytes(), scratch));
    } else if (compression != null) {
      FileSignatures.expect(file, compression.signature());
      try (InputStream in = Files.newInputStream(file)) {
        compression.unpack(in, fileBytes, scratch);
      }
    } else if (isBeyondDuckDb()) {
      return Files.copy(file, scratch, StandardCopyOption.REPLACE_EXISTING);
    }
    return isPacked() ? scratch : file;
  }

  /** Whether DuckDB may have to open the file, and cannot because of the length of its path. */
  private boolean isBeyondDuckDb() {
    return WindowsPaths.isTooLong(file)
        && !(FormatRegistry.of(path).orElse(null) instanceof RowFormat);
  }
}
