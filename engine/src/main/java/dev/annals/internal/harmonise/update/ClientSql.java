package dev.annals.internal.harmonise.update;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.defined.TableColumn;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.sql.views.LabelView;
import dev.annals.internal.sql.views.RegisterViews;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Query;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The text of the files under {@code .annals/views}, from which {@code annals.R} and {@code
 * annals.py} make a store's views in memory. No path in it is absolute: the client defines the
 * macros {@code annals_file(file)} and {@code annals_store()} for where the store is.
 *
 * <p>A file's first line tells what it was made from. Its second lists the tables whose files must
 * be run first, each after a slash. A file can be run again on the same connection.
 */
final class ClientSql {
  static final String FOLDER = ".annals/views";

  /** Raise it when the same dictionary gives other SQL, so that each store's next change has it. */
  private static final int REVISION = 2;

  private static final Pattern CREATE = Pattern.compile("^create (view|type) ");

  private final Path root;

  ClientSql(Path root) {
    this.root = root;
  }

  static String firstLine(String state) {
    return "-- Made by Annals, revision " + REVISION + ", from " + state;
  }

  String ofRegister(RegisterDictionary dictionary, String state) {
    List<@Nullable Integer> years =
        dictionary.parts().stream().<@Nullable Integer>map(Part::year).toList();
    Map<YearSet, Boolean> applies = new HashMap<>();
    Function<YearSet, Boolean> hasPart = some -> years.stream().anyMatch(some::contains);
    LabelView labels = new LabelView();
    for (TableColumn column : TableColumn.of(dictionary)) {
      labels.add(
          column.name(),
          column.uniclass(),
          column.label(),
          column.valueLabels().stream()
              .filter(label -> applies.computeIfAbsent(label.years(), hasPart))
              .toList());
    }
    List<List<Query>> views =
        List.of(RegisterViews.schemas(), RegisterViews.create(dictionary, hasItsParts(dictionary)));
    StringBuilder sql = new StringBuilder(withoutRoot(script(state, List.of(), views)));
    labels
        .create(dictionary.register())
        .forEach(query -> sql.append(repeatable(query)).append(";\n"));
    return sql.toString();
  }

  static String ofDefined(DefinedTable table) {
    LabelView labels = new LabelView();
    table.columns().forEach(c -> labels.add(c.name(), c.uniclass(), c.label(), c.valueLabels()));
    return script(
        "a definition",
        table.uses().stream()
            .map(used -> used.toLowerCase(Locale.ROOT))
            .distinct()
            .sorted()
            .toList(),
        List.of(table.createView(), labels.create(table.name())));
  }

  /** Returns SQL that fails with the command that finishes the change. */
  static String closed(String table) {
    String text = "A change of " + table + " is under way, or was cut short. To finish it, run";
    return failing(
        DSL.query(
            "select error({0} || annals_store() || '\"')", inline(text + " annals build -o \"")));
  }

  static String broken(String why) {
    return failing(DSL.query("select error({0})", inline(why)));
  }

  /** Returns the one line of the file that {@link #hasItsParts} reads. */
  String partList(List<Part> parts) {
    return Stream.of(Stream.of("parts"), parts.stream().map(this::token), Stream.of("end\n"))
        .<String>flatMap(words -> words)
        .collect(joining(" "));
  }

  /**
   * Fails a query of views that a client made before one of their parts was replaced or removed.
   * The list is read as a CSV header, which shows in a type, so DuckDB settles this while it plans
   * each query and the plan stays as it would be without it.
   */
  private Condition hasItsParts(RegisterDictionary dictionary) {
    return DSL.condition(
        "case when list_has_all(string_split(typeof((select held from read_csv(annals_file({0}),"
            + " header = true, delim = ',', all_varchar = true, hive_partitioning = false) held)),"
            + " ' '), {1}) then true else error({2}) end",
        SqlFragments.exactPath(FOLDER + "/" + dictionary.register() + ".parts"),
        SqlFragments.list(dictionary.parts().stream().map(part -> inline(token(part))).toList()),
        inline(
            "The files of "
                + dictionary.register()
                + " have changed since it was opened. Call read_register again"));
  }

  private String token(Part part) {
    String place = root.relativize(Path.of(part.file().path())).toString().replace('\\', '/');
    return UUID.nameUUIDFromBytes((part.id() + place).getBytes(UTF_8)).toString();
  }

  /** A quote within a literal is doubled, so no label or code can pass for one of these paths. */
  private String withoutRoot(String sql) {
    String folder = root + File.separator;
    // A path is the first argument of read_parquet, or follows another path in a list.
    Pattern file =
        Pattern.compile(
            "(read_parquet\\(\\[?|\\G, )"
                + Pattern.quote(opening(SqlFragments.render(SqlFragments.exactPath(folder))))
                + "((?:[^']++|'')*+)'");
    return file.matcher(sql)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) + "annals_file('" + found.group(2).replace('\\', '/') + "')"))
        .replace("error(" + opening(SqlFragments.render(inline(folder))), "error('");
  }

  /** Returns a literal without its closing quote. */
  private static String opening(String literal) {
    return literal.substring(0, literal.length() - 1);
  }

  private static String repeatable(Query statement) {
    return CREATE.matcher(SqlFragments.render(statement)).replaceFirst("create or replace $1 ");
  }

  private static String failing(Query error) {
    return script("nothing", List.of(), List.of(List.of(error)));
  }

  private static String script(String state, Collection<String> needs, List<List<Query>> queries) {
    String header =
        firstLine(state) + "\n-- Needs " + needs.stream().map(n -> "/" + n).collect(joining());
    return queries.stream()
        .flatMap(List::stream)
        .map(ClientSql::repeatable)
        .collect(joining(";\n", header + "\n", ";\n"));
  }
}
