package dev.annals.internal.store.convert;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparing;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.read.ColumnNames;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.plan.NamedSource;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jooq.impl.DSL;

/**
 * Suggests {@code --year-from} for a source whose name gives no single year, and whose column does.
 */
record YearColumnHint(String register, ReadContext context, SummaryBuilder summary) {
  private static final String YEAR =
      "(year|yr|aar|år|årstal|aarstal|ano|año|anio|anyo|annee|année|anno|jahr|jaar|vuosi|rok|yyyy)";
  private static final String OF_THE_DATA =
      "(survey|svy|sample|ref|reference|referencia|calendar|kalender|fiscal|data|report|reporting|berichts|obs|stat|census|tax|income|indkomst|file|encuesta|of)";

  /** A name that says that the row belongs to this year, as {@code birth_year} does not. */
  private static final Pattern YEAR_OF_THE_ROW =
      Pattern.compile("(" + OF_THE_DATA + "[_. ]?)?" + YEAR + "([_. ]?(4|" + OF_THE_DATA + "))?");

  private static final Pattern ANY_YEAR =
      Pattern.compile("(.*[_. ])?" + YEAR + "([_. \\d].*)?|.*(year|aar|år|jahr)");
  private static final Pattern BIRTH =
      Pattern.compile("birth|born|foed|fød|fod|nac|nasc|naiss|geb");

  /**
   * A table with one row for each of more years than this is a series, which is best left whole.
   */
  private static final int SHORTEST_SERIES = 5;

  private record Spread(long years, long dated, long values, int first, int last) {}

  static boolean mayBeYears(String column) {
    return isYearOfTheRow(column) || ANY_YEAR.matcher(lower(column)).matches();
  }

  /** One hint is enough for a register. */
  void tellOfFirst(List<HeldSource> sources) {
    for (HeldSource source : sources) {
      if (tell(source)) {
        return;
      }
    }
  }

  /** Looks at the likeliest column, and returns whether it told anything. */
  private boolean tell(HeldSource source) {
    NamedSource named = NamedSource.of(source.key(), source.origin());
    HeldSource.Share share = source.shares().get(0);
    if ((source.key().year() != null && named.range().isEmpty()) || share.entry().kept() == 0) {
      return false;
    }
    Optional<YearColumn> likeliest =
        share.part().provenance().columns().stream()
            .filter(
                column ->
                    !column.empty()
                        && mayBeYears(column.name())
                        && !BIRTH.matcher(lower(column.name())).find())
            .min(comparing(column -> !isYearOfTheRow(column.name())))
            .map(YearColumn::new);
    return likeliest.isPresent() && tell(named, likeliest.get(), spread(share, likeliest.get()));
  }

  private boolean tell(NamedSource source, YearColumn column, Spread spread) {
    if (spread.dated() * 2 <= spread.values()
        || (spread.years() == source.rows() && spread.years() > SHORTEST_SERIES)) {
      return false;
    }
    boolean withinRange =
        source
            .range()
            .filter(range -> spread.first() >= range.first() && spread.last() <= range.last())
            .isPresent();
    String rule = register + "=" + column.nameInFile();
    MarkedText text =
        MarkedText.of(
            source.fileName(),
            source.key().year() == null
                ? " is undated"
                : " lies whole under " + source.key().year(),
            ", and its column " + column.nameInFile() + " holds ",
            MarkedText.value(
                spread.years() == 1
                    ? "the year " + spread.first()
                    : "years from " + spread.first() + " to " + spread.last()),
            ". --year-from " + rule + " puts each row under its year");
    summary.tell(
        (withinRange || isYearOfTheRow(column.column().name())
                ? warning("year-column", text).withRemedy("--year-from", rule)
                : note("year-column", text))
            .about(register));
    return true;
  }

  private Spread spread(HeldSource.Share share, YearColumn column) {
    try (DuckDbSession session = context.connect(share.entry().kept() * Long.BYTES)) {
      return session
          .list(
              DSL.sql(
                  "select count(distinct y), count(y), count(*), min(y), max(y) from (select {0} as"
                      + " y from {1} where {2} and {3} = {4})",
                  column.year(),
                  SqlFragments.parquet(share.part().file().toString()),
                  column.cell().isPresent(),
                  DSL.name(Part.SOURCE_FILE),
                  inline(share.entry().sourceFile())),
              row ->
                  new Spread(
                      row.getLong(1), row.getLong(2), row.getLong(3), row.getInt(4), row.getInt(5)))
          .get(0);
    }
  }

  private static boolean isYearOfTheRow(String column) {
    return YEAR_OF_THE_ROW.matcher(lower(column)).matches();
  }

  private static String lower(String column) {
    return ColumnNames.inFile(column).toLowerCase(Locale.ROOT);
  }
}
