package dev.annals.internal.sql.views;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.derive.DerivationProgram;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.stages.StagePlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Name;
import org.jooq.Query;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The statements that make a register's views: one per part, their union and its invalid cells. */
public final class RegisterViews {
  public static final String PARTS = "parts";
  public static final String INVALID = "invalid";

  /** The comment on every view that Annals makes, by which it knows its own. */
  public static final String MARK = "Made by Annals from the dictionary tables";

  /** Up to this many column comments cost little, whatever the view. */
  public static final int FEW_COMMENTS = 200;

  private final RegisterDictionary dictionary;
  private final @Nullable Condition guard;
  private final List<Query> statements = new ArrayList<>();

  private RegisterViews(RegisterDictionary dictionary, @Nullable Condition guard) {
    this.dictionary = dictionary;
    this.guard = guard;
  }

  public static List<Query> create(RegisterDictionary dictionary) {
    return create(dictionary, null);
  }

  /** Likewise, with a condition that every query of the register or its invalid cells must pass. */
  public static List<Query> create(RegisterDictionary dictionary, @Nullable Condition guard) {
    RegisterViews views = new RegisterViews(dictionary, guard);
    views.addAll();
    views.statements.addAll(comments(dictionary));
    return views.statements;
  }

  /** Returns the statements of {@link #create} less those of {@link #comments}. */
  public static List<Query> withoutComments(RegisterDictionary dictionary) {
    RegisterViews views = new RegisterViews(dictionary, null);
    views.addAll();
    return views.statements;
  }

  /** Returns the statements that make the variables' labels the comments of their columns. */
  public static List<Query> comments(RegisterDictionary dictionary) {
    List<Query> comments = new ArrayList<>();
    for (Variable variable : dictionary.shown()) {
      String label = variable.label();
      if (label != null) {
        Name column = DSL.name("main", dictionary.register(), variable.uniname());
        comments.add(DSL.query("comment on column {0} is {1}", column, inline(label)));
      }
    }
    return comments;
  }

  /** The statements that make the views' schemas. */
  public static List<Query> schemas() {
    return Stream.of(PARTS, INVALID)
        .<Query>map(schema -> DSL.query("create schema if not exists {0}", DSL.name(schema)))
        .toList();
  }

  /** The register's own query: the union of its parts' views, and then the derivations. */
  public static StagePlan plan(RegisterDictionary dictionary) {
    return derivedFrom(new LookupColumns(dictionary).addTo(union(dictionary)), dictionary);
  }

  /** The register's query with other derivations than its own. */
  public static StagePlan plan(RegisterDictionary dictionary, DerivationProgram program) {
    return program.on(
        "(" + SqlFragments.render(new LookupColumns(dictionary).addTo(union(dictionary))) + ")");
  }

  private static StagePlan derivedFrom(QueryPart rows, RegisterDictionary dictionary) {
    return dictionary.addsColumns()
        ? dictionary.derived().program().on("(" + SqlFragments.render(rows) + ")")
        : new DerivationProgram.Plan(List.of(), SqlFragments.render(rows));
  }

  /** The name of the view of a register-year, in the schema {@link #PARTS}. */
  public static String partName(String register, @Nullable Integer year) {
    return year == null ? register : register + "_" + year;
  }

  /** The name of the view that holds the query of a register with many labelled variables. */
  public static Name uncommented(String register) {
    return DSL.name(PARTS, register + "/all");
  }

  /** What the names of a register's types begin with, in the schema {@link #PARTS}. */
  public static String typePrefix(String register) {
    return register + "/";
  }

  /** Clients before DuckDB 1.5 cannot read a view that spells an ENUM out. */
  private Map<String, StoredType> addTypes() {
    Map<String, StoredType> types = new HashMap<>();
    for (Variable variable : dictionary.variables()) {
      if (variable.uniclass() instanceof Uniclass.Factor factor && !factor.levels().isEmpty()) {
        Name name = DSL.name(PARTS, typePrefix(dictionary.register()) + variable.uniname());
        statements.add(DSL.query("create type {0} as {1}", name, DSL.raw(factor.type().name())));
        types.put(variable.uniname(), new StoredType(SqlFragments.render(name)));
      }
    }
    return types;
  }

  private void addAll() {
    String register = dictionary.register();
    Map<String, List<QueryPart>> filesByView = new LinkedHashMap<>();
    statements.addAll(new LookupColumns(dictionary).types());
    PartSelects selects = new PartSelects(dictionary, addTypes());
    for (Part part : dictionary.parts()) {
      filesByView
          .computeIfAbsent(partName(register, part.year()), name -> new ArrayList<>())
          .add(selects.of(part, dictionary.variables()));
    }
    filesByView.forEach(
        (name, files) -> addView(DSL.name(PARTS, name), SqlFragments.unionAll(files)));
    QueryPart rows = new LookupColumns(dictionary).addToView(scans(selects));
    addRegisterView(guarded(DSL.raw(derivedFrom(rows, dictionary).sql())));
    addView(DSL.name(INVALID, register), guarded(InvalidCells.select(dictionary)));
  }

  private static QueryPart union(RegisterDictionary dictionary) {
    return SqlFragments.unionAll(
        dictionary.parts().stream().map(part -> ofView(dictionary, part)).distinct().toList());
  }

  /** Returns the rows of {@link #union}, with fewer branches where that is slow to plan. */
  private QueryPart scans(PartSelects selects) {
    List<SharedScan> scans = SharedScan.of(dictionary);
    if (scans.size() == dictionary.parts().size()) {
      return union(dictionary);
    }
    return SqlFragments.unionAll(
        scans.stream()
            .map(
                scan ->
                    scan.parts().size() == 1
                        ? ofView(dictionary, scan.parts().get(0))
                        : scan.select(dictionary, selects))
            .toList());
  }

  private static QueryPart ofView(RegisterDictionary dictionary, Part part) {
    return DSL.sql(
        "select * from {0}", DSL.name(PARTS, partName(dictionary.register(), part.year())));
  }

  /** DuckDB copies a view's query for each comment on it, so one with many gets a short query. */
  private void addRegisterView(QueryPart select) {
    Name view = DSL.name("main", dictionary.register());
    if (dictionary.shown().stream().filter(v -> v.label() != null).count() <= FEW_COMMENTS) {
      addView(view, select);
    } else {
      addView(uncommented(dictionary.register()), select);
      addView(view, DSL.sql("select * from {0}", uncommented(dictionary.register())));
    }
  }

  private QueryPart guarded(QueryPart select) {
    return guard == null ? select : DSL.sql("select * from ({0}\n) where {1}", select, guard);
  }

  private void addView(Name name, QueryPart select) {
    statements.add(DSL.query("create view {0} as {1}", name, select));
    statements.add(DSL.query("comment on view {0} is {1}", name, inline(MARK)));
  }
}
