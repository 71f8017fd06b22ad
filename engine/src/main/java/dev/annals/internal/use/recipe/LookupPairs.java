package dev.annals.internal.use.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.sql.dictionary.LookupTable;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.codec.digest.DigestUtils;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The keys and values of a lookup. A recipe holds them itself, since a store keeps only a copy of
 * the table.
 *
 * @param pairs an empty value stands for none
 */
record LookupPairs(List<Map.Entry<String, String>> pairs) {
  static final String TABLES = "lookup-tables";

  /** Reads a store's copy. */
  static LookupPairs of(DuckDbSession session, StoreLayout layout, String copy) {
    return new LookupPairs(
        session.list(
            DSL.sql(
                "select {0}, coalesce({1}, '') from {2} order by all",
                DSL.name(LookupTable.KEY),
                DSL.name(LookupTable.VALUE),
                SqlFragments.parquet(file(layout, copy).toString())),
            row -> Map.entry(row.getString(1), row.getString(2))));
  }

  static LookupPairs read(TomlValue table) {
    List<Map.Entry<String, String>> pairs = new ArrayList<>();
    for (TomlValue key : table.members()) {
      key.texts().forEach(value -> pairs.add(Map.entry(key.key().strip(), value.strip())));
    }
    if (pairs.isEmpty()) {
      table.mistake("a lookup table needs a key");
    }
    return new LookupPairs(pairs);
  }

  static Path file(StoreLayout layout, String copy) {
    return layout.root().resolve(Lookup.FOLDER).resolve(copy + ".parquet");
  }

  void write(String name, TomlText toml) {
    toml.table(TABLES, name);
    pairs.stream()
        .collect(
            groupingBy(
                Map.Entry::getKey, LinkedHashMap::new, mapping(Map.Entry::getValue, toList())))
        .forEach((key, values) -> toml.put(key, values.size() == 1 ? values.get(0) : values));
  }

  /** The name of the copy, which is the one that {@code dictionary lookup} gives these pairs. */
  String digest() {
    HexFormat hex = HexFormat.of().withUpperCase();
    String text =
        pairs.stream()
            .map(
                pair ->
                    hex.formatHex(pair.getKey().getBytes(UTF_8))
                        + ","
                        + hex.formatHex(pair.getValue().getBytes(UTF_8)))
            .sorted()
            .collect(joining(";"));
    return DigestUtils.md5Hex(text);
  }

  /** Writes the copy into a store that lacks it. The caller holds the store's lock. */
  void copyTo(StoreLayout layout) throws IOException {
    Path copy = file(layout, digest());
    if (Files.exists(copy)) {
      return;
    }
    Path draft = layout.state().resolve("work").resolve(copy.getFileName());
    try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
      session.execute("create table pairs (k varchar, v varchar)");
      List<@Nullable Object[]> rows = new ArrayList<>();
      pairs.forEach(pair -> rows.add(new Object[] {pair.getKey(), pair.getValue()}));
      session.append("main", "pairs", rows);
      session.execute(
          "copy (select distinct k as {0}, nullif(v, '') as {1} from pairs order by all) to {2}"
              + " (format parquet)",
          DSL.name(LookupTable.KEY), DSL.name(LookupTable.VALUE), DSL.inline(draft.toString()));
    }
    Files.createDirectories(layout.root().resolve(Lookup.FOLDER));
    DurableFiles.move(draft, copy);
  }
}
