package dev.annals.internal.source.read.typing;

import static dev.annals.internal.sql.NameComparison.fold;
import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.Inference;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.ColumnTypeList;
import dev.annals.internal.sql.classes.ColumnTypeList.As;
import dev.annals.internal.sql.classes.ColumnTypeList.Declared;
import dev.annals.internal.sql.classes.ColumnTypeList.Otherwise;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** Matches {@code --col-types} to a source's columns, and reads cells as their declared class. */
final class DeclaredClasses {
  /** A number that is not what its digits say: {@code (5)}, {@code 5-}, {@code <5}, {@code 5k}. */
  private static final String QUALIFIED =
      "(?s)[^0-9]*[(<>≤≥–—].*|.*[0-9][^0-9,.A-Za-z]*[-+] *|.*[0-9]"
          + " ?([kKM]|(?i:bn|mi[oa]\\.?|[mb]illion))";

  private final ReadSettings settings;
  private final CellOrigin origin;
  private final CellPatterns patterns;
  private final Map<Declared, CellMatcher> made = new HashMap<>();

  DeclaredClasses(ReadSettings settings, CellOrigin origin) {
    this.settings = settings;
    this.origin = origin;
    patterns = new CellPatterns(settings, origin);
  }

  /** The columns that are kept, each with its verdict unless the rules are to decide. */
  List<TypedColumn> columns(List<SourceColumn> raw) {
    List<String> names =
        raw.stream().filter(column -> !column.holdsLetters()).map(SourceColumn::name).toList();
    Iterator<Declared> declared = declared(names).iterator();
    List<TypedColumn> columns = new ArrayList<>();
    Declared type = Otherwise.GUESS;
    for (int i = 0; i < raw.size(); i++) {
      SourceColumn column = raw.get(i);
      // A column of special missing letters is left out with the one before it.
      type = column.holdsLetters() ? type : declared.next();
      if (type != Otherwise.SKIP) {
        Optional<Uniclass> own =
            type == Otherwise.GUESS ? origin.declaredClass(i) : Optional.empty();
        TypedColumn typed =
            new TypedColumn(i, column, verdict(i, column, own.<Declared>map(As::new).orElse(type)));
        typed.declaredSpelling = own.map(this::plainSpelling).orElse(null);
        columns.add(typed);
      }
    }
    if (columns.isEmpty()) {
      throw new UnreadableSource("--col-types leaves out every column");
    }
    return columns;
  }

  /** The spelling in which a decoder can read cells of a class, if it has one. */
  private @Nullable CellSpelling plainSpelling(Uniclass uniclass) {
    if (settings.decimalPoint() != '.' || settings.has(ReadSetting.GROUPING_MARK)) {
      return null;
    }
    return Stream.of(CellSpelling.INTEGER, CellSpelling.DECIMAL_POINT, CellSpelling.ISO_DATE)
        .filter(spelling -> spelling.uniclass() == uniclass)
        .findFirst()
        .orElse(null);
  }

  /** Returns null if the rules decide. A verdict of text leaves the column as it is. */
  private TypingRules.@Nullable Verdict verdict(int index, SourceColumn raw, Declared type) {
    if (raw.holdsLetters() || type.equals(new As(raw.type().uniclass()))) {
      return TypingRules.Verdict.TEXT;
    }
    if (type != Otherwise.GUESS) {
      return TypingRules.Verdict.of(matcherOf(type));
    }
    if (settings.rules() == Inference.SAFE
        && origin.ownClass(index).equals(Optional.of(PlainClass.NUMERIC))) {
      return TypingRules.Verdict.of(matcherOf(new As(PlainClass.NUMERIC)));
    }
    boolean asked = origin != CellOrigin.TYPED || settings.has(ReadSetting.INFER);
    return asked && raw.type().equals(StoredType.VARCHAR) ? null : TypingRules.Verdict.TEXT;
  }

  /** Returns what {@code --col-types} declares for each of a file's columns. */
  private List<Declared> declared(List<String> names) {
    ColumnTypeList types = ColumnTypeList.parse(settings.get(ReadSetting.COL_TYPES).orElse(""));
    List<Declared> byPosition = types.byPosition();
    if (!byPosition.isEmpty()) {
      if (byPosition.size() != names.size()) {
        throw new UnreadableSource(
            "--col-types has "
                + Phrases.count(byPosition.size(), "letter")
                + ", but the file has "
                + Phrases.count(names.size(), "column")
                + ": "
                + Phrases.some(names));
      }
      return byPosition;
    }
    List<Declared> declared = new ArrayList<>(Collections.nCopies(names.size(), Otherwise.GUESS));
    List<String> folded = names.stream().map(NameComparison::fold).toList();
    types
        .byName()
        .forEach(
            (name, type) -> {
              int index = names.contains(name) ? names.indexOf(name) : folded.indexOf(fold(name));
              if (index < 0) {
                throw new UnreadableSource(
                    "--col-types names "
                        + name
                        + ", but the file has no such column."
                        + NameComparison.nearest(name, names));
              }
              declared.set(index, type);
            });
    return declared;
  }

  /** Columns of one class share a matcher, and so their SQL. */
  private CellMatcher matcherOf(Declared declared) {
    return made.computeIfAbsent(
        declared,
        d ->
            d instanceof As as
                ? matcherOf(as.uniclass())
                : CellMatcher.of(PlainClass.NUMERIC, this::numberAmongText));
  }

  private CellMatcher matcherOf(Uniclass uniclass) {
    UnaryOperator<Field<?>> plain = cell -> StoredCell.text(cell).as(uniclass);
    if (uniclass.type().isNumber()) {
      UnaryOperator<Field<?>> pointed =
          cell -> patterns.mayHaveCommas ? withPointForComma(cell) : patterns.plainNumber(cell);
      return CellMatcher.of(
          uniclass,
          cell ->
              uniclass == PlainClass.NUMERIC
                  ? CellPatterns.number(pointed.apply(cell))
                  : plain.apply(pointed.apply(cell)));
    }
    if (uniclass == PlainClass.LOGICAL) {
      return either(
          uniclass, patterns.logical("true", "false", CellMatcher::trimmed).value(), plain);
    }
    if (uniclass == PlainClass.DATE) {
      return either(uniclass, plain, CellSpelling.YEAR_FIRST::read);
    }
    if (uniclass == PlainClass.DATETIME) {
      return either(uniclass, plain, cell -> CellPatterns.moment(CellMatcher.trimmed(cell)));
    }
    if (uniclass == PlainClass.TIME) {
      return either(uniclass, plain, cell -> CellPatterns.time(CellMatcher.trimmed(cell)));
    }
    // What is stored needs no pattern to be read again.
    return CellMatcher.of(
        CellType.of(uniclass) == CellType.DATE ? uniclass.type().uniclass() : uniclass, plain);
  }

  private static CellMatcher either(
      Uniclass uniclass, UnaryOperator<Field<?>> first, UnaryOperator<Field<?>> second) {
    return CellMatcher.of(
        uniclass, cell -> expr("coalesce({0}, {1})", first.apply(cell), second.apply(cell)));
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
        StoredCell.text(patterns.ungrouped(number)).as(PlainClass.NUMERIC));
  }

  /** Turns a decimal comma into a point, unless it may as well stand between thousands. */
  private Field<?> withPointForComma(Field<?> cell) {
    return expr(
        "case when {0} then {1} else replace({1}, ',', '.') end",
        SqlFragments.matches(CellMatcher.trimmed(cell), patterns.grouped()), cell);
  }
}
