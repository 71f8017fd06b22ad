package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.source.read.ColumnNames;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** A column of years or dates, in any of the forms in which files hold them. */
record YearColumn(PartProvenance.Column column) {
  static final int FIRST = 1500;
  static final int LAST = 2199;

  private static final String YEAR = "(1[5-9][0-9]{2}|2[01][0-9]{2})";
  private static final String MONTH = "(?:0[1-9]|1[0-2])";
  private static final String DAY = "(?:0[1-9]|[12][0-9]|3[01])";

  /**
   * 202103 and 20210331, perhaps with a time; then 31032021 and 03312021; then any year that stands
   * alone.
   */
  private static final List<String> SPELLINGS =
      List.of(
          "^" + YEAR + MONTH + "(?:" + DAY + "(?:[T ]?[0-9:]{4,8}Z?)?)?(?:\\.0*)?$",
          "^[0-3]?[0-9][0-3][0-9]" + YEAR + "$",
          "(?:^|[^0-9])" + YEAR + "(?:[^0-9]|$)");

  /**
   * The source's column of this name, in any letter case. A column {@code year} is stored under
   * another.
   */
  static Optional<YearColumn> named(String name, SourceRecord source) {
    return source.columns().stream()
        .filter(column -> ColumnNames.means(name, column.name()))
        .findFirst()
        .map(YearColumn::new);
  }

  /** The name that the column has in its file. */
  String nameInFile() {
    return ColumnNames.inFile(column.name());
  }

  StoredCell cell() {
    return column.described().cell();
  }

  /** The row's year, or NULL. */
  Field<?> year() {
    Field<?> year = unchecked();
    return expr(
        "cast(case when {0} between {1} and {2} then {0} end as integer)",
        year, inline(FIRST), inline(LAST));
  }

  private Field<?> unchecked() {
    Uniclass readAs =
        column.intent() == null ? cell().type().uniclass() : column.intent().uniclass();
    if (readAs.type().equals(StoredType.DATE) || readAs.type().equals(StoredType.TIMESTAMP)) {
      return switch (cell().type().family()) {
        case DATE, TIMESTAMP, TIMESTAMP_NS -> expr("year({0})", cell().value());
        default -> expr("year({0})", cell().as(readAs));
      };
    }
    Field<?> text = expr("trim({0})", cell().as(PlainClass.CHARACTER));
    Field<?> inText =
        expr(
            "coalesce({0})",
            DSL.list(
                SPELLINGS.stream()
                    .map(
                        regex ->
                            expr(
                                "try_cast(regexp_extract({0}, {1}, 1) as integer)",
                                text, inline(regex)))
                    .toList()));
    // In a number, the digits after the point are never a year.
    return cell().type().isNumber()
        ? expr(
            "case when {0} < 10000 then floor({0}) when {0} = floor({0}) then {1} end",
            cell().value(), inText)
        : inText;
  }
}
