package dev.annals.internal.sql.spark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.derive.DerivationStep;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.derive.RefusedExpression;
import dev.annals.internal.sql.derive.StagedQuery;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.views.RegisterViews;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** Writes the statements that make a register's temporary views on Spark. */
public final class SparkViews {
  private final RegisterDictionary dictionary;
  private final ExpressionSandbox sandbox;
  private final SparkRecodes recodes;
  private final Set<String> refused = new LinkedHashSet<>();

  private SparkViews(RegisterDictionary dictionary, ExpressionSandbox sandbox) {
    this.dictionary = dictionary;
    this.sandbox = sandbox;
    this.recodes = new SparkRecodes(sandbox);
  }

  /**
   * Returns the statements for two views of each part, one of its file and one in the register's
   * classes, and last for the view of the register.
   *
   * @throws RefusedExpression with a line for each variable and derivation that Spark's SQL cannot
   *     give
   */
  public static List<String> create(RegisterDictionary dictionary, ExpressionSandbox sandbox) {
    SparkViews views = new SparkViews(dictionary, sandbox);
    List<String> statements = views.statements();
    if (!views.refused.isEmpty()) {
      throw new RefusedExpression(String.join("\n", views.refused));
    }
    return statements;
  }

  private List<String> statements() {
    Map<String, List<ColumnConversion>> byPart =
        dictionary.conversions().stream().collect(groupingBy(c -> c.occurrence().part().id()));
    List<String> statements = new ArrayList<>();
    StringJoiner union = new StringJoiner("\n    union all ");
    for (Part part : dictionary.parts()) {
      String name = RegisterViews.partName(dictionary.register(), part.year());
      String file = SparkSql.name("files_" + name);
      String view = SparkSql.name("parts_" + name);
      List<ColumnConversion> conversions = byPart.getOrDefault(part.id(), List.of());
      statements.add(view(file) + " " + file(part, conversions));
      statements.add(
          view(view) + " as\nselect\n  " + columns(part, conversions) + "\nfrom " + file);
      union.add("select * from " + view);
    }
    SparkLookups lookups = new SparkLookups(dictionary);
    String rows = orRefused("a lookup", () -> lookups.addTo(union.toString()));
    statements.addAll(lookups.views());
    DerivationProgram program = dictionary.derived().program();
    StagedQuery stages = new StagedQuery(SparkSql::name, "as", this::derivation);
    statements.add(
        view(SparkSql.name(dictionary.register()))
            + " as\n"
            + (dictionary.addsColumns() ? stages.select(program, "(" + rows + ")") : rows));
    return statements;
  }

  private static String view(String name) {
    return "create or replace temporary view " + name;
  }

  /** Defines the view of a part's file, with DuckDB's calendar and types that Spark can't infer. */
  private String file(Part part, List<ColumnConversion> conversions) {
    StringJoiner schema = new StringJoiner(", ", "(", ")");
    for (ColumnConversion conversion : conversions) {
      PartColumn column = conversion.occurrence().column();
      String type = of(conversion.variable(), () -> SparkTypes.inParquet(column.type()));
      schema.add(SparkSql.name(column.name()) + " " + type);
    }
    return schema.add(SparkSql.name(Part.SOURCE_FILE) + " string")
        + "\nusing parquet options (path "
        + SparkSql.literal(SparkPaths.exact(part.file().path()))
        + ", datetimeRebaseMode 'CORRECTED')";
  }

  private String columns(Part part, List<ColumnConversion> conversions) {
    Map<String, List<ColumnConversion>> byVariable =
        conversions.stream().collect(groupingBy(c -> c.variable().uniname()));
    StringJoiner columns = new StringJoiner(",\n  ");
    for (Variable variable : dictionary.variables()) {
      List<ColumnConversion> own = byVariable.getOrDefault(variable.uniname(), List.of());
      columns.add(
          of(variable, () -> value(variable, own)) + " as " + SparkSql.name(variable.uniname()));
    }
    columns.add("cast(" + part.year() + " as int) as " + SparkSql.name(Part.YEAR));
    if (dictionary.hasPeriods()) {
      columns.add(period(part) + " as " + SparkSql.name(Part.PERIOD));
    }
    return columns.add(SparkSql.name(Part.SOURCE_FILE)).toString();
  }

  /** Returns a variable's value in a part. Of merged columns, the first with a value gives it. */
  private String value(Variable variable, List<ColumnConversion> conversions) {
    if (conversions.size() <= 1) {
      return conversions.isEmpty()
          ? SparkSql.nothing(variable.uniclass().type())
          : value(conversions.get(0));
    }
    return conversions.stream()
        .map(one -> "when " + recodes.cell(one.occurrence()).isPresent() + " then " + value(one))
        .collect(joining(" ", "case ", " end"));
  }

  private String value(ColumnConversion conversion) {
    SparkCell cell = recodes.cell(conversion.occurrence());
    Uniclass uniclass = conversion.variable().uniclass();
    return conversion.isCast() && conversion.misfits() == 0
        ? cell.castTo(uniclass)
        : cell.as(uniclass);
  }

  private static String period(Part part) {
    StringBuilder whens = new StringBuilder();
    for (Part.Run run : part.runs()) {
      if (run.period() != null) {
        whens.append(" when ").append(SparkSql.literal(run.sourceFile()));
        whens.append(" then ").append(SparkSql.literal(run.period()));
      }
    }
    return whens.isEmpty()
        ? SparkSql.nothing(StoredType.VARCHAR)
        : "case " + SparkSql.name(Part.SOURCE_FILE) + whens + " end";
  }

  private String derivation(DerivationStep step) {
    return orRefused(
        "the derivation " + step.name(),
        () -> SparkTranslator.translate(dictionary.derived(), step, sandbox));
  }

  private String of(Variable variable, Supplier<String> sql) {
    return orRefused("the variable " + variable.uniname(), sql);
  }

  private String orRefused(String what, Supplier<String> sql) {
    try {
      return sql.get();
    } catch (RefusedExpression e) {
      refused.add(what + ": " + e.why());
      return "null";
    }
  }
}
