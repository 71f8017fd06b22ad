package dev.annals.internal.sql.dictionary;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The Parquet file of a part. In a store it holds {@code source_file} and nothing else is special;
 * the rest serves files that other tools wrote.
 *
 * @param path absolute
 * @param keys columns that its folders give, such as {@code region=north}
 * @param holdsYear whether each row's year is in its column {@code year}
 * @param onlySources the sources whose rows are read, or empty for all
 */
public record PartFile(
    String path,
    Map<String, @Nullable String> keys,
    boolean holdsYear,
    boolean holdsSourceFile,
    List<String> onlySources) {

  public PartFile(
      String path, Map<String, @Nullable String> keys, boolean holdsYear, boolean holdsSourceFile) {
    this(path, keys, holdsYear, holdsSourceFile, List.of());
  }

  private static final Pattern IN_STORE =
      Pattern.compile(
          "(?s)(.*?)(?:/\\.annals/pending)?/[^/]+(?:/year=[^/]+)?/part-0\\.parquet"
              .replace("/", "[/\\\\]"));

  public static PartFile ofStore(String path) {
    return new PartFile(path, Map.of(), false, true);
  }

  /** The same file with only the rows of these sources. */
  public PartFile only(List<String> sourceFiles) {
    return new PartFile(path, keys, holdsYear, holdsSourceFile, sourceFiles);
  }

  /** Those rows of the file, or of a view of it, that come from {@link #onlySources}. */
  public Table<?> ofSources(Table<?> rows) {
    return onlySources.isEmpty()
        ? rows
        : DSL.table(
            "(from {0} where {1})",
            rows, sourceFile().in(onlySources.stream().map(DSL::inline).toList()));
  }

  /** Returns another file of the store in which this part lies or waits, if it lies in one. */
  Optional<PartFile> inItsStore(String within) {
    Matcher store = IN_STORE.matcher(path);
    return store.matches() ? Optional.of(ofStore(store.group(1) + "/" + within)) : Optional.empty();
  }

  public Table<?> rows() {
    return withKeys(ofSources(SqlFragments.parquet(path)));
  }

  public Table<?> numberedRows() {
    return withKeys(ofSources(SqlFragments.numberedParquet(path)));
  }

  public Field<?> sourceFile() {
    return holdsSourceFile ? SqlFragments.column(Part.SOURCE_FILE) : inline(path);
  }

  private Table<?> withKeys(Table<?> rows) {
    if (keys.isEmpty()) {
      return rows;
    }
    List<Field<?>> constants = new ArrayList<>();
    keys.forEach(
        (name, value) -> constants.add(StoredType.VARCHAR.cast(inline(value)).as(DSL.name(name))));
    return DSL.table("({0})", DSL.select(DSL.asterisk()).select(constants).from(rows));
  }
}
