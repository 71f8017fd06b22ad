package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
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

  private final CellPatterns words;
  private final Map<DeclaredTypes.Declared, TypingTest> made = new HashMap<>();

  DeclaredTests(CellPatterns words) {
    this.words = words;
  }

  /** Columns of one class share a test, and so their SQL. */
  TypingTest of(DeclaredTypes.Declared declared) {
    return made.computeIfAbsent(
        declared,
        d ->
            d instanceof DeclaredTypes.As as
                ? of(as.uniclass())
                : TypingTest.of(PlainClass.NUMERIC, this::numberAmongText));
  }

  private TypingTest of(Uniclass uniclass) {
    UnaryOperator<Field<?>> plain = cell -> StoredCell.text(cell).as(uniclass);
    if (uniclass.type().isNumber()) {
      UnaryOperator<Field<?>> pointed =
          cell -> words.mayHaveCommas ? withPointForComma(cell) : words.plainNumber(cell);
      return TypingTest.of(
          uniclass,
          cell ->
              uniclass == PlainClass.NUMERIC
                  ? CellPatterns.number(pointed.apply(cell))
                  : plain.apply(pointed.apply(cell)));
    }
    if (uniclass == PlainClass.LOGICAL) {
      TypingTest own = words.logical("true", "false", TypingTest::trimmed);
      return TypingTest.of(
          uniclass, cell -> expr("coalesce({0}, {1})", own.value().apply(cell), plain.apply(cell)));
    }
    if (uniclass == PlainClass.DATE) {
      return TypingTest.of(
          uniclass,
          cell ->
              expr("coalesce({0}, {1})", plain.apply(cell), CellSpelling.YEAR_FIRST.read(cell)));
    }
    if (uniclass == PlainClass.DATETIME || uniclass == PlainClass.TIME) {
      return TypingTest.of(
          uniclass,
          cell ->
              expr(
                  "coalesce({0}, {1})",
                  plain.apply(cell),
                  uniclass == PlainClass.TIME
                      ? CellPatterns.time(TypingTest.trimmed(cell))
                      : CellPatterns.moment(TypingTest.trimmed(cell))));
    }
    // What is stored needs no pattern to be read again.
    return TypingTest.of(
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
    return SqlFragments.onlyIf(
        SqlFragments.matches(signed, QUALIFIED).not(),
        StoredCell.text(words.ungrouped(number)).as(PlainClass.NUMERIC));
  }

  /** Unless the comma may as well stand between thousands. */
  private Field<?> withPointForComma(Field<?> cell) {
    return expr(
        "case when {0} then {1} else replace({1}, ',', '.') end",
        SqlFragments.matches(TypingTest.trimmed(cell), words.grouped()), cell);
  }
}
