package dev.annals.internal.store.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.ColumnBands;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.DataQuestion;
import dev.annals.internal.sql.dictionary.PartFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Answers questions by scanning the parts. A part never changes, so an answer holds for good. */
public final class ScanningProbe implements DataProbe {
  /** DuckDB takes longer to plan one query than several beyond about this size. */
  private static final int PER_QUERY = 200;

  private final DuckDbSession session;
  private final Map<String, String> remembered;
  private final Map<String, String> used = new HashMap<>();

  /** Takes the answers that {@link #used()} gave in an earlier run, which need no scan. */
  public ScanningProbe(DuckDbSession session, Map<String, String> remembered) {
    this.session = session;
    this.remembered = remembered;
  }

  /** The answers that were needed, by a digest of their question. */
  public Map<String, String> used() {
    return used;
  }

  /** Whether it can answer without a scan. */
  public boolean knows(DataQuestion question) {
    String key = key(question);
    return used.containsKey(key) || remembered.containsKey(key);
  }

  @Override
  public Answers answer(Collection<DataQuestion> questions) {
    Map<PartFile, List<DataQuestion>> open = new LinkedHashMap<>();
    for (DataQuestion question : new LinkedHashSet<>(questions)) {
      String key = key(question);
      String known = used.getOrDefault(key, remembered.get(key));
      if (known == null) {
        open.computeIfAbsent(question.file(), file -> new ArrayList<>()).add(question);
      } else {
        used.put(key, known);
      }
    }
    // Planning is most of the work for small parts, and DuckDB plans on the calling thread.
    open.entrySet().parallelStream()
        .map(part -> scan(part.getKey(), part.getValue()))
        .toList()
        .forEach(used::putAll);
    return question -> requireNonNull(used.get(key(question)));
  }

  @Override
  public Optional<String> failure(String query) {
    // On a connection of its own, as a failure would end the session's transaction.
    try (DuckDbSession own = session.another()) {
      own.execute(DSL.raw(query));
      return Optional.empty();
    } catch (DatabaseException e) {
      return Optional.of(DuckDbSandbox.cause(e));
    }
  }

  @Override
  public ExpressionSandbox sandbox() {
    return new DuckDbSandbox();
  }

  private Map<String, String> scan(PartFile file, List<DataQuestion> asked) {
    Map<String, String> found = new HashMap<>();
    try (DuckDbSession own = session.another()) {
      for (List<DataQuestion> batch : ColumnBands.of(asked, PER_QUERY)) {
        QueryPart aggregates =
            SqlFragments.list(
                batch.stream()
                    .map(
                        question ->
                            DSL.raw("coalesce(cast(" + question.aggregate() + " as varchar), '')"))
                    .toList());
        Iterator<String> answers =
            own.list(
                    DSL.sql("select unnest({0}) from {1}", aggregates, file.rows()),
                    row -> row.getString(1))
                .iterator();
        batch.forEach(question -> found.put(key(question), answers.next()));
      }
    }
    return found;
  }

  private static String key(DataQuestion question) {
    return UUID.nameUUIDFromBytes((question.partId() + question.aggregate()).getBytes(UTF_8))
        .toString();
  }
}
