package dev.annals.internal.harmonise.tables;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.store.files.LongCells;
import dev.annals.internal.store.files.PartInventory;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** The parts that a database's views were made for, as {@code dictionary.parts} lists them. */
public final class DescribedParts {
  private record DescribedPart(
      PartKey key, String id, String file, List<Long> stamp, long bytesPerRow) {}

  private final List<DescribedPart> parts;

  public DescribedParts(DuckDbSession session, boolean hasDictionary) {
    parts =
        !hasDictionary
            ? List.of()
            : session.list(
                DSL.sql(
                    "select register, \"year\", id, file, bytes, modified, \"rows\" from"
                        + " dictionary.parts"),
                row ->
                    new DescribedPart(
                        new PartKey(row.getString(1), (Integer) row.getObject(2)),
                        row.getString(3),
                        row.getString(4),
                        List.of(row.getLong(5), row.getLong(6)),
                        LongCells.bytesPerRow(row.getLong(5), row.getLong(7))));
  }

  public List<PartKey> keys() {
    return parts.stream().map(DescribedPart::key).toList();
  }

  public List<PartKey> keys(String register) {
    return of(register).map(DescribedPart::key).toList();
  }

  /** Returns the compressed size of a row in the part that has the longest. */
  public long bytesPerRow() {
    return parts.stream().mapToLong(DescribedPart::bytesPerRow).max().orElse(0);
  }

  /** Whether the register has these very parts, wherever they lie now. */
  public boolean areTheSame(String register, PartInventory inventory) {
    return of(register)
        .collect(Collectors.toMap(DescribedPart::key, DescribedPart::id))
        .equals(
            inventory.parts(register).stream()
                .collect(Collectors.toMap(StoredPart::key, part -> part.provenance().id())));
  }

  /** Whether the register has these very parts, untouched where its views look for them. */
  public boolean areInPlace(String register, PartInventory inventory) throws IOException {
    Map<String, List<Long>> found = new HashMap<>();
    for (StoredPart part : inventory.parts(register)) {
      found.put(part.file().toString(), StoredPart.stamp(part.file()));
    }
    return found.equals(stamps(of(register))) && areTheSame(register, inventory);
  }

  /**
   * Whether all these files, and no other parts, lie untouched in the store. Reads no footer of
   * theirs.
   */
  public boolean areAllInPlace(StoreLayout layout) throws IOException {
    Map<String, List<Long>> expected = stamps(parts.stream());
    for (String register : layout.registerFolders()) {
      try {
        for (Path file : layout.partFiles(register).keySet()) {
          List<Long> stamp = expected.get(file.toString());
          if (stamp == null ? PartProvenance.isPart(file) : !stamp.equals(StoredPart.stamp(file))) {
            return false;
          }
          expected.remove(file.toString());
        }
      } catch (IOException unreadable) {
        // If the folder has parts, they are still expected below.
      }
    }
    return expected.isEmpty() && !Files.exists(layout.journal());
  }

  /** Records that the register's views no longer read its files. */
  public static void invalidate(DuckDbSession session, String register) {
    session.execute(
        "update dictionary.parts set bytes = -1 where register = {0}", inline(register));
  }

  /** Makes way for the rows that say where the register's parts and sources are now. */
  static void clear(DuckDbSession session, String register) {
    session.execute("delete from dictionary.parts where register = {0}", inline(register));
    session.execute("delete from dictionary.sources where register = {0}", inline(register));
  }

  private Stream<DescribedPart> of(String register) {
    return parts.stream().filter(part -> part.key().register().equals(register));
  }

  private static Map<String, List<Long>> stamps(Stream<DescribedPart> some) {
    return some.collect(
        Collectors.toMap(
            DescribedPart::file, DescribedPart::stamp, (one, other) -> one, HashMap::new));
  }
}
