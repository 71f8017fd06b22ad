package dev.annals.internal.use.profile;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.Profile;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.DataQuestion;
import dev.annals.internal.sql.dictionary.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Counts cells by their own type. In each column one type's count is the remainder, which saves a
 * scan.
 */
final class TypeCounts {
  private static final String NUMBER = " *" + StoredCell.NUMBER + " *";

  private record TypeQuestion(CellType type, DataQuestion question) {}

  private record Counts(long logical, long numeric, long text, long date)
      implements Profile.CellTypes {}

  private final Map<String, List<TypeQuestion>> questionsByColumn = new HashMap<>();
  private final DataProbe.Answers answers;

  TypeCounts(List<ProfiledColumn> columns, DataProbe probe) {
    for (ProfiledColumn column : columns) {
      CellType remainderType = remainderType(column);
      questionsByColumn.put(
          column.uniname(),
          column.shownConversions().stream().flatMap(c -> questions(c, remainderType)).toList());
    }
    answers =
        probe.answer(
            questionsByColumn.values().stream()
                .flatMap(List::stream)
                .map(TypeQuestion::question)
                .toList());
  }

  /** The column's counts by type, given its number of cells that are not missing. */
  Profile.CellTypes of(ProfiledColumn column, long cells) {
    long[] counts = new long[CellType.values().length];
    for (TypeQuestion one : questionsByColumn.getOrDefault(column.uniname(), List.of())) {
      counts[one.type().ordinal()] += answers.to(one.question());
    }
    counts[remainderType(column).ordinal()] = cells - LongStream.of(counts).sum();
    ToLongFunction<CellType> of = type -> counts[type.ordinal()];
    return new Counts(
        of.applyAsLong(CellType.LOGICAL),
        of.applyAsLong(CellType.NUMERIC),
        of.applyAsLong(CellType.TEXT),
        of.applyAsLong(CellType.DATE));
  }

  private static CellType remainderType(ProfiledColumn column) {
    List<CellType> types =
        column.shownConversions().stream().map(c -> stored(c.occurrence().cell().type())).toList();
    if (types.isEmpty()) {
      return stored(column.type());
    }
    return types.contains(CellType.TEXT) ? CellType.TEXT : types.get(0);
  }

  private static Stream<TypeQuestion> questions(
      ColumnConversion conversion, CellType remainderType) {
    StoredCell cell = conversion.occurrence().cell();
    if (cell.type().equals(StoredType.VARCHAR)) {
      return Stream.of(
          count(
              conversion,
              CellType.LOGICAL,
              DSL.condition("{0} in ('true', 'false')", cell.value())),
          count(conversion, CellType.NUMERIC, SqlFragments.matches(cell.value(), NUMBER)));
    }
    CellType type = stored(cell.type());
    return type == remainderType
        ? Stream.empty()
        : Stream.of(count(conversion, type, cell.isPresent()));
  }

  private static TypeQuestion count(ColumnConversion conversion, CellType type, Condition holds) {
    Part part = conversion.occurrence().part();
    Field<?> count =
        expr("count({0})", ProfiledColumn.shown(conversion, SqlFragments.onlyIf(holds, expr("1"))));
    return new TypeQuestion(
        type, new DataQuestion(part.file(), part.id(), SqlFragments.render(count)));
  }

  private static CellType stored(StoredType type) {
    return CellType.of(type.uniclass());
  }
}
