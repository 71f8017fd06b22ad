package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.Sql.expr;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.Spelling;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jooq.Field;

/** Reads cells as the class that the user gave their column. */
final class DeclaredTests {
  /** A number that is not what its digits say: {@code (5)}, {@code 5-}, {@code <5}, {@code 5k}. */
  private static final String QUALIFIED =
      "(?s)[^0-9]*[(<>≤≥–—].*|.*[0-9][^0-9,.A-Za-z]*[-+] *|.*[0-9]"
          + " ?([kKM]|(?i:bn|mi[oa]\\.?|[mb]illion))";

  private final Lexicon words;
  private final Map<DeclaredTypes.Declared, Criterion> made = new HashMap<>();

  DeclaredTests(Lexicon words) {
    this.words = words;
  }

  /** Columns of one class share a test, and so their SQL. */
  Criterion of(DeclaredTypes.Declared declared) {
    return made.computeIfAbsent(
        declared,
        d ->
            d instanceof DeclaredTypes.As as
                ? of(as.uniclass())
                : Criterion.of(Plain.NUMERIC, this::numberAmongText));
  }

  private Criterion of(Uniclass uniclass) {
    UnaryOperator<Field<?>> plain = cell -> Cell.text(cell).as(uniclass);
    if (uniclass.type().isNumber()) {
      UnaryOperator<Field<?>> pointed =
          cell -> words.mayHaveCommas ? withPointForComma(cell) : words.plainNumber(cell);
      return Criterion.of(
          uniclass,
          cell ->
              uniclass == Plain.NUMERIC
                  ? Lexicon.number(pointed.apply(cell))
                  : plain.apply(pointed.apply(cell)));
    }
    if (uniclass == Plain.LOGICAL) {
      Criterion own = words.logical("true", "false", Criterion::trimmed);
      return Criterion.of(
          uniclass, cell -> expr("coalesce({0}, {1})", own.value().apply(cell), plain.apply(cell)));
    }
    if (uniclass == Plain.DATE) {
      return Criterion.of(
          uniclass,
          cell -> expr("coalesce({0}, {1})", plain.apply(cell), Spelling.YEAR_FIRST.read(cell)));
    }
    if (uniclass == Plain.DATETIME || uniclass == Plain.TIME) {
      return Criterion.of(
          uniclass,
          cell ->
              expr(
                  "coalesce({0}, {1})",
                  plain.apply(cell),
                  uniclass == Plain.TIME
                      ? Lexicon.time(Criterion.trimmed(cell))
                      : Lexicon.moment(Criterion.trimmed(cell))));
    }
    // What is stored needs no pattern to be read again.
    return Criterion.of(
        CellType.of(uniclass) == CellType.DATE ? uniclass.type().uniclass() : uniclass, plain);
  }

  /** One number, with a sign of currency or a unit around it, and nothing that changes it. */
  private Field<?> numberAmongText(Field<?> cell) {
    Field<?> signed = expr("replace({0}, chr(8722), '-')", cell);
    Field<?> number =
        expr(
            "regexp_replace({0}, '^[^0-9.,-]*(-?)[^0-9.,-]*([0-9.,](?:.*[0-9])?)[^0-9]*$',"
                + " '\\1\\2')",
            signed);
    return Sql.onlyIf(
        Sql.matches(signed, QUALIFIED).not(), Cell.text(words.ungrouped(number)).as(Plain.NUMERIC));
  }

  /** Unless the comma may as well stand between thousands. */
  private Field<?> withPointForComma(Field<?> cell) {
    return expr(
        "case when {0} then {1} else replace({1}, ',', '.') end",
        Sql.matches(Criterion.trimmed(cell), words.grouped()), cell);
  }
}
