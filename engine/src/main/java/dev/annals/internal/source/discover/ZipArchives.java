package dev.annals.internal.source.discover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.StreamCompression;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;

/** Zip archives, also those that Windows writes with Deflate64. */
final class ZipArchives {

  /**
   * A file in an archive.
   *
   * @param index its place in the archive's directory
   * @param name a relative path that stays within the archive
   */
  public record Member(int index, String name, long bytes, long storedBytes, long checksum) {}

  interface Reader {
    void read(InputStream in) throws IOException;
  }

  private ZipArchives() {}

  static boolean isArchive(Path path) {
    return FormatRegistry.extension(path).equals(".zip");
  }

  /** The archive that a path leads into. */
  static Optional<Path> around(Path path) {
    return Stream.iterate(path.getParent(), Objects::nonNull, Path::getParent)
        .filter(above -> isArchive(above) && Files.isRegularFile(above))
        .findFirst();
  }

  static List<Member> members(Path archive) throws IOException {
    FileSignatures.expect(archive, FileSignatures.ZIP);
    List<Member> members = new ArrayList<>();
    try (ZipFile zip = open(archive)) {
      List<ZipArchiveEntry> entries = Collections.list(zip.getEntries());
      for (int i = 0; i < entries.size(); i++) {
        ZipArchiveEntry entry = entries.get(i);
        String name =
            Stream.of(name(entry).split("[/\\\\]"))
                .filter(part -> !part.matches("\\.{0,2}"))
                .collect(joining("/"))
                .replaceAll("[:*?\"<>|\\p{Cntrl}]", "_");
        if (!entry.isDirectory() && !name.isEmpty()) {
          members.add(
              new Member(i, name, entry.getSize(), entry.getCompressedSize(), entry.getCrc()));
        }
      }
    }
    StreamCompression.checkExpansion(
        (long) members.stream().mapToDouble(Member::bytes).sum(), Files.size(archive));
    if (members.stream().map(Member::name).distinct().count() < members.size()) {
      throw new UnreadableSource("two of its files have the same name. Unpack it, and rename one");
    }
    return members;
  }

  /** Refuses a member whose bytes are not those that the directory lists. */
  static void read(Path archive, Member member, Reader reader) throws IOException {
    try (ZipFile zip = open(archive)) {
      ZipArchiveEntry entry = readable(zip, member);
      try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
        reader.read(in);
        if (in.getChecksum().getValue() != member.checksum()) {
          throw damaged();
        }
      }
    }
  }

  static byte[] head(Path archive, Member member, int count) throws IOException {
    try (ZipFile zip = open(archive);
        InputStream in = zip.getInputStream(readable(zip, member))) {
      return in.readNBytes(count);
    }
  }

  private static ZipArchiveEntry readable(ZipFile zip, Member member) {
    ZipArchiveEntry entry =
        Collections.list(zip.getEntries()).stream()
            .skip(member.index())
            .findFirst()
            .orElseThrow(ZipArchives::damaged);
    if (!zip.canReadEntryData(entry) || entry.getMethod() > ZipMethod.BZIP2.getCode()) {
      throw new UnreadableSource(
          "it has a password, or is compressed in a way that Annals does not read. Unpack the"
              + " archive first");
    }
    return entry;
  }

  /**
   * Windows writes names in its DOS code page, of which 850 is that of western Europe. Any other
   * gives wrong letters, but never one name for two. macOS and Linux write UTF-8 without the flag.
   */
  private static String name(ZipArchiveEntry entry) {
    byte[] raw = entry.getRawName();
    CRC32 checksum = new CRC32();
    checksum.update(raw);
    if (entry.getExtraField(UnicodePathExtraField.UPATH_ID) instanceof UnicodePathExtraField field
        && field.getNameCRC32() == checksum.getValue()) {
      return new String(field.getUnicodeName(), UTF_8);
    }
    String asUtf8 = new String(raw, UTF_8);
    return Arrays.equals(asUtf8.getBytes(UTF_8), raw)
        ? asUtf8
        : new String(raw, Charset.forName("IBM850"));
  }

  static UnreadableSource damaged() {
    return new UnreadableSource("the archive is cut short or damaged. Copy it again");
  }

  private static ZipFile open(Path archive) {
    try {
      return ZipFile.builder().setPath(archive).setIgnoreLocalFileHeader(true).get();
    } catch (IOException | IllegalArgumentException e) {
      throw damaged();
    }
  }
}
