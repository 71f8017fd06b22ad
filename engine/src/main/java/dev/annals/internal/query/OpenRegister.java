package dev.annals.internal.query;

import static org.jooq.impl.DSL.inline;

import dev.annals.AnnalsException;
import dev.annals.DictionaryEntry;
import dev.annals.Register;
import dev.annals.Selection;
import dev.annals.internal.duckdb.Session;
import dev.annals.internal.report.Words;
import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** A register whose views lie in a database in memory. */
final class OpenRegister implements Register {
  private final Dictionary dictionary;
  private final Session session;
  private final Set<RecordStream> streams = ConcurrentHashMap.newKeySet();
  private final Pool pool;
  private final RegisterTable table;

  OpenRegister(Session session, Dictionary dictionary) {
    this.dictionary = dictionary;
    this.session = session;
    this.pool = new Pool(session);
    this.table = new RegisterTable(dictionary);
  }

  @Override
  public String name() {
    return dictionary.register();
  }

  @Override
  public List<DictionaryEntry> dictionary() {
    return Entry.of(dictionary);
  }

  @Override
  public Selection select(String... columns) {
    return new Rows(
        this,
        columns.length == 0
            ? List.of(table.fields())
            : Stream.of(columns).<Field<?>>map(this::field).toList(),
        DSL.noCondition());
  }

  @Override
  public Table<Record> table() {
    return table;
  }

  @Override
  public DSLContext dsl() {
    return DSL.using(dataSource(), SQLDialect.DUCKDB);
  }

  @Override
  public DataSource dataSource() {
    return pool.dataSource();
  }

  @Override
  public void close() {
    streams.forEach(RecordStream::close);
    pool.close();
  }

  private Field<?> field(String name) {
    return table
        .fieldStream()
        .filter(field -> PartColumn.fold(field.getName()).equals(PartColumn.fold(name)))
        .findFirst()
        .orElseThrow(
            () ->
                new AnnalsException(
                    name()
                        + " has no column "
                        + name
                        + "."
                        + Words.nearest(name, table.fieldStream().map(Field::getName).toList())));
  }

  private record Rows(OpenRegister register, List<Field<?>> fields, Condition filter)
      implements Selection {
    @Override
    public Selection years(int first, int last) {
      return where(Sql.column(Part.YEAR).between(inline(first), inline(last)));
    }

    @Override
    public Selection where(Condition condition) {
      return new Rows(register, fields, filter.and(condition));
    }

    @Override
    public long count() {
      return register
          .dsl()
          .select(DSL.count().coerce(Long.class))
          .from(register.table())
          .where(filter)
          .fetchSingle()
          .value1();
    }

    @Override
    public Stream<Record> stream() {
      return new RecordStream(
              register.session.another(),
              DSL.select(fields).from(register.table()).where(filter),
              register.streams)
          .stream();
    }
  }
}
