package dev.annals.internal.run;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.BuildOptions;
import dev.annals.LookupSource;
import dev.annals.Register;
import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.UniclassParser;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.sql.dictionary.LookupTable;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.convert.ProgressMeter;
import dev.annals.internal.store.convert.ScratchConverter;
import dev.annals.internal.store.convert.WorkerPool;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.query.RegisterOpener;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Copies a lookup's keys and values into the store. A copy is named by a digest of its rows and
 * never changes. Closing deletes a new copy, unless it was {@linkplain #keep kept}.
 */
final class LookupCopier implements AutoCloseable {
  /** The most keys of a table. Every query of a register reads its lookups while it is planned. */
  private static final long MOST_KEYS = 1_000_000;

  private final StoreLayout layout;
  private final LookupSource source;
  private final Path work;
  private final SummaryBuilder told = new SummaryBuilder();
  private @Nullable Path unkept;

  LookupCopier(StoreLayout layout, LookupSource source) {
    this.layout = layout;
    this.source = source;
    this.work = layout.root().resolve(Lookup.FOLDER).resolve("work-" + UUID.randomUUID());
  }

  /** Copies the table, and returns the lookup that uses it. */
  Lookup copy(String uniname, YearSet years, String target) throws IOException {
    try (ReadContext context = new ReadContext(Files.createDirectories(work))) {
      ScratchConverter.Converted table = convert(context);
      PartColumn values = column(table, source.value());
      Path draft = work.resolve("pairs.parquet");
      String digest;
      try (DuckDbSession session = context.connect()) {
        digest = write(session, table, draft);
      }
      Path copy = work.resolveSibling(digest + ".parquet");
      if (!Files.exists(copy)) {
        DurableFiles.move(draft, copy);
        unkept = copy;
      }
      Uniclass uniclass = values.type().uniclass();
      boolean isText = target.isEmpty() || UniclassParser.parse(uniclass.text()).isEmpty();
      return new Lookup(
          uniname,
          years,
          target,
          digest,
          (isText ? PlainClass.CHARACTER : uniclass).text(),
          origin());
    }
  }

  /** The warnings of reading the table. */
  SummaryBuilder told() {
    return told;
  }

  void keep() {
    unkept = null;
  }

  @Override
  public void close() throws IOException {
    FolderRemoval.delete(work);
    if (unkept != null) {
      Files.deleteIfExists(unkept);
    }
    try {
      Files.deleteIfExists(layout.root().resolve(Lookup.FOLDER));
    } catch (DirectoryNotEmptyException hasCopies) {
      // The folder stays as long as it holds a copy.
    }
  }

  private ScratchConverter.Converted convert(ReadContext context) throws IOException {
    Optional<Path> register = registerFolder();
    Path file = register.isPresent() ? exported(register.get()) : source.path();
    try (WorkerPool threads = new WorkerPool(context.threads())) {
      ProgressMeter meter = new ProgressMeter(BuildOptions.defaults().progress(), 1);
      ScratchConverter.Converted table =
          new ScratchConverter(context, threads, meter, source.reading())
              .convert(SourceFinder.one(file));
      table.notices().forEach(notice -> told.tell(notice.about(source.path())));
      return table;
    } catch (UnreadableSource | DatabaseException e) {
      throw Phrases.about(source.path(), e);
    }
  }

  private Optional<Path> registerFolder() throws IOException {
    if (Files.exists(source.path())) {
      return Optional.of(source.path()).filter(Files::isDirectory);
    }
    return layout.registerFolders().stream()
        .filter(source.path().toString()::equalsIgnoreCase)
        .findFirst()
        .map(layout.root()::resolve);
  }

  /** Writes the needed columns of a register, as its view has them, to a file. */
  private Path exported(Path folder) {
    Path file = work.resolve("register.parquet");
    Set<String> columns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    columns.addAll(List.of(source.key(), source.value()));
    columns.addAll(source.filters().keySet());
    try (Register register = RegisterOpener.read(folder)) {
      List<Field<?>> fields = new ArrayList<>();
      for (String name : columns) {
        fields.add(
            Phrases.named(
                name,
                List.of(register.table().fields()),
                Field::getName,
                register.name() + " has no column"));
      }
      register
          .dsl()
          .execute(
              "copy ({0}) to {1} (format parquet)",
              DSL.selectDistinct(fields).from(register.table()), inline(file.toString()));
    }
    return file;
  }

  /** Writes the distinct pairs, and returns their digest. */
  private String write(DuckDbSession session, ScratchConverter.Converted table, Path draft) {
    List<Condition> wanted = new ArrayList<>(List.of(text(table, source.key()).isNotNull()));
    source
        .filters()
        .forEach(
            (name, cell) ->
                wanted.add(
                    condition("upper({0}) = upper({1})", text(table, name), inline(cell.strip()))));
    session.execute(
        "create temp table pairs as select distinct {0} as {1}, {2} as {3} from {4} where {5}",
        text(table, source.key()),
        DSL.name(LookupTable.KEY),
        text(table, source.value()),
        DSL.name(LookupTable.VALUE),
        SqlFragments.parquet(table.file().toString()),
        DSL.and(wanted));
    long keys = session.number("select count(distinct {0}) from pairs", DSL.name(LookupTable.KEY));
    if (keys == 0 || keys > MOST_KEYS) {
      String cause =
          keys == 0
              ? "no row "
                  + (source.filters().isEmpty() ? "" : "that --where chooses ")
                  + "has a key"
              : "it has "
                  + Phrases.count(keys, "key")
                  + ", and a lookup takes "
                  + Phrases.number(MOST_KEYS)
                  + ". Build it as a register, and join the two";
      throw new NoticeException(failure("unusable-lookup", cause).about(source.path()));
    }
    session.execute(
        "copy (from pairs order by all) to {0} (format parquet)", inline(draft.toString()));
    return session
        .list(
            DSL.sql(
                "select md5(string_agg(hex({0}) || ',' || coalesce(hex({1}), ''), ';' order by {0},"
                    + " {1})) from pairs",
                DSL.name(LookupTable.KEY), DSL.name(LookupTable.VALUE)),
            row -> row.getString(1))
        .get(0);
  }

  private Field<?> text(ScratchConverter.Converted table, String name) {
    return expr("nullif(trim({0}), '')", column(table, name).cell().as(PlainClass.CHARACTER));
  }

  private PartColumn column(ScratchConverter.Converted table, String name) {
    String found = Phrases.named(name, table.names(), one -> one, source.path() + " has no column");
    return table.columns().get(table.names().indexOf(found));
  }

  private String origin() {
    StringJoiner origin = new StringJoiner(", ", source.path().getFileName() + " (", ")");
    origin.add(source.key() + " to " + source.value());
    source.filters().forEach((name, cell) -> origin.add(name + "=" + cell));
    return origin.toString();
  }
}
