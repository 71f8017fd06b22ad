package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.stream.Collectors.joining;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A variable's column in one part.
 *
 * @param cell its cell after any recodes
 * @param recoded what the recodes do to it, or null if none applies
 */
public record VariableOccurrence(
    Part part, PartColumn column, StoredCell cell, @Nullable RecodedColumn recoded) {

  public VariableOccurrence(Part part, PartColumn column) {
    this(part, column, column.cell(), null);
  }

  VariableOccurrence with(RecodedColumn recodes) {
    return new VariableOccurrence(part, column, recodes.apply(column.cell()), recodes);
  }

  /** The class of the column as it is stored. */
  public Uniclass storedClass() {
    return column.type().uniclass();
  }

  public Choices.Place place() {
    return Choices.Place.of(part.year(), column.name());
  }

  /** The class that it was read as, or else that of its cell. */
  Uniclass uniclass() {
    return column.intent() == null ? cell.type().uniclass() : column.uniclass();
  }

  /** Returns the column with NULL for the cells that do not fit the class it was read as. */
  VariableOccurrence fitting() {
    return column.intent() == null
        ? this
        : new VariableOccurrence(
            part, column, new StoredCell(cell.as(uniclass()), uniclass().type()), recoded);
  }

  /** Asks how many cells the class does not take, unless the types alone say that it takes all. */
  Optional<DataQuestion> misfits(Uniclass uniclass) {
    return column.empty() || cell.alwaysFits(uniclass)
        ? Optional.empty()
        : Optional.of(count(cell.isInvalidAs(uniclass)));
  }

  DataQuestion count(Condition condition) {
    return ask(expr("count(case when {0} then 1 end)", condition));
  }

  public DataQuestion ask(Field<?> aggregate) {
    return new DataQuestion(part.file(), part.id(), SqlFragments.render(aggregate));
  }

  /** Asks which of these codes the cells hold. {@link DataProbe.Answers#texts} reads the answer. */
  public DataQuestion whichOf(List<String> codes, boolean asNumbers) {
    Field<?> value = cell.as(asNumbers ? PlainClass.NUMERIC : PlainClass.CHARACTER);
    List<Field<?>> wanted = new ArrayList<>();
    for (String code : codes) {
      wanted.add(asNumbers ? expr("try_cast({0} as double)", inline(code)) : inline(code));
    }
    Field<?> compared = asNumbers ? value : expr("trim({0})", value);
    return ask(
        expr(
            "string_agg(distinct 'x' || hex(cast({0} as varchar)), ',') filter ({0} in ({1}))",
            compared, DSL.list(wanted)));
  }

  /** Returns a phrase such as "kom in 2018-2020 and KOM in 2021". */
  public static String phrase(List<VariableOccurrence> occurrences) {
    Map<String, List<Integer>> years = new LinkedHashMap<>();
    for (VariableOccurrence o : occurrences) {
      years
          .computeIfAbsent(o.column().name(), name -> new ArrayList<>())
          .addAll(Stream.ofNullable(o.part().year()).toList());
    }
    return years.entrySet().stream()
        .map(one -> one.getKey() + YearSet.of(one.getValue()).phrase())
        .collect(joining(" and "));
  }
}
