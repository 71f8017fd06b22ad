package dev.annals.internal.use.check;

import static dev.annals.internal.sql.SqlFragments.column;
import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNullElse;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSandbox;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.RowRule;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.views.PartQueries;
import dev.annals.internal.store.files.LongCells;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** A register as a table to check, with the values that its views give. */
final class CheckedRegister implements CheckedTable {
  private final RegisterDictionary dictionary;
  private final PartQueries queries;
  private final CountedValues counted;
  private final Map<String, Uniclass> columns = new LinkedHashMap<>();
  private final Map<String, Set<String>> namesByPart = new HashMap<>();

  CheckedRegister(RegisterDictionary register) {
    this(register, CountedValues.NONE);
  }

  CheckedRegister(RegisterDictionary register, CountedValues counted) {
    this.counted = counted;
    dictionary =
        RowRule.derivedIn(register, register.choices().all(RowRule.class), DuckDbSandbox::new);
    queries = new PartQueries(dictionary);
    dictionary.shown().forEach(variable -> columns.put(variable.uniname(), variable.uniclass()));
    for (Variable variable : dictionary.variables()) {
      for (String part : variable.byPart().keySet()) {
        namesByPart.computeIfAbsent(part, id -> new HashSet<>()).add(variable.uniname());
      }
    }
  }

  /** Returns how many rows each period of a part has, by its footer. */
  static Map<String, Long> periodsOf(Part part) {
    Map<String, Long> periods = new TreeMap<>();
    part.runs()
        .forEach(run -> periods.merge(requireNonNullElse(run.period(), ""), run.rows(), Long::sum));
    return periods.isEmpty() ? Map.of("", part.rows()) : periods;
  }

  @Override
  public String name() {
    return dictionary.register();
  }

  @Override
  public Map<String, Uniclass> columns() {
    return columns;
  }

  @Override
  public List<String> compared() {
    return dictionary.variables().stream()
        .map(Variable::uniname)
        .filter(columns::containsKey)
        .toList();
  }

  @Override
  public Choices choices() {
    return dictionary.choices();
  }

  @Override
  public Optional<String> faultOf(RowRule rule) {
    return rule.faultIn(dictionary);
  }

  @Override
  public List<Portion> portions() {
    return dictionary.parts().stream().<Portion>map(PartPortion::new).toList();
  }

  private final class PartPortion implements Portion {
    private final Part part;

    PartPortion(Part part) {
      this.part = part;
    }

    @Override
    public @Nullable Integer year() {
      return part.year();
    }

    @Override
    public String id() {
      return part.id();
    }

    @Override
    public Map<String, Long> periods() {
      return periodsOf(part);
    }

    @Override
    public long bytes() {
      return new File(part.file().path()).length();
    }

    @Override
    public boolean hasLongCells() {
      return LongCells.areIn(part);
    }

    @Override
    public boolean has(String name) {
      return namesByPart.getOrDefault(part.id(), Set.of()).contains(name);
    }

    @Override
    public QueryPart rows(List<String> names) {
      List<Field<?>> fields = new ArrayList<>();
      for (String name : names) {
        fields.add(typeOf(name).cast(column(name)).as(CheckedTable.asked(fields.size())));
      }
      Set<String> periods = periods().keySet();
      Field<?> period =
          periods.size() == 1
              ? inline(periods.iterator().next())
              : expr("coalesce({0}, '')", PERIOD);
      fields.add(period.as(PERIOD));
      return DSL.select(fields).from(DSL.table("({0})", queries.rows(part, names)));
    }

    @Override
    public Optional<QueryPart> counted(List<String> names) {
      return counted.of(part, typeOf(names.get(0)), names);
    }

    @Override
    public String definition(String name) {
      return queries.definition(part, name);
    }
  }
}
