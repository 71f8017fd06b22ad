package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Field;

/**
 * Consecutive cases of a recoded column that compare a cell in the same way. Where they are many,
 * they are looked up in a {@link CodeTable}. A case is named by its index in the column's cases.
 *
 * @param tabled the cases that are looked up, no two of which match the same cell
 * @param tested the cases that are tested one by one, and match none of the cells of the others
 */
record RecodeBatch(List<RecodedColumn.Case> cases, List<Integer> tabled, List<Integer> tested) {
  /** A CASE of fewer codes is as quick as a table, and easier to read. */
  private static final int FEWEST_TABLED = 100;

  private static final Pattern WHOLE = Pattern.compile("[+-]?[0-9]{1,15}(\\.0*)?");
  private static final Pattern NUMBER = Pattern.compile("(?U)\\s*(" + StoredCell.NUMBER + ")\\s*");

  static List<RecodeBatch> of(List<RecodedColumn.Case> cases) {
    List<RecodeBatch> batches = new ArrayList<>();
    List<Integer> alike = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      alike.add(i);
      if (i + 1 == cases.size() || !areAlike(cases.get(i), cases.get(i + 1))) {
        batches.add(of(cases, alike));
        alike = new ArrayList<>();
      }
    }
    return batches;
  }

  /** Returns a table that gives a text for each of some of the tabled cases. */
  CodeTable table(StoredCell stored, List<Integer> some, IntFunction<String> text) {
    if (cases.get(some.get(0)).compared() == null) {
      Field<?> trimmed = expr("trim({0})", stored.value());
      return CodeTable.ofTexts(trimmed, byCode(some, code -> code, text));
    }
    return CodeTable.ofNumbers(
        stored.as(PlainClass.INTEGER), byCode(some, RecodeBatch::whole, text));
  }

  private <K extends Comparable<K>> Map<K, String> byCode(
      List<Integer> some, Function<String, K> parse, IntFunction<String> text) {
    Map<K, String> texts = new TreeMap<>(Comparator.<K>naturalOrder());
    some.forEach(index -> texts.put(parse.apply(code(cases.get(index))), text.apply(index)));
    return texts;
  }

  private static RecodeBatch of(List<RecodedColumn.Case> cases, List<Integer> alike) {
    RecodeBatch untabled = new RecodeBatch(cases, List.of(), alike);
    RecodedColumn.Case first = cases.get(alike.get(0));
    Uniclass compared = first.compared();
    boolean isNumber = compared == PlainClass.INTEGER || compared == PlainClass.NUMERIC;
    if (alike.size() < FEWEST_TABLED || !first.isOneValue() || !(isNumber || compared == null)) {
      return untabled;
    }
    RecodeBatch batch = new RecodeBatch(cases, new ArrayList<>(), new ArrayList<>());
    Set<Object> seen = new HashSet<>();
    for (int index : alike) {
      String code = code(cases.get(index));
      if (!isNumber || WHOLE.matcher(code).matches()) {
        if (seen.add(isNumber ? whole(code) : code)) {
          batch.tabled.add(index);
        }
      } else if (mayEqualWhole(code)) {
        return untabled;
      } else {
        batch.tested.add(index);
      }
    }
    return batch;
  }

  private static boolean areAlike(RecodedColumn.Case one, RecodedColumn.Case other) {
    return one.isOneValue() == other.isOneValue()
        && Objects.equals(one.compared(), other.compared());
  }

  /** Whether a code such as {@code 1e3} may match the same cells as a tabled number. */
  private static boolean mayEqualWhole(String code) {
    Matcher number = NUMBER.matcher(code);
    double value = number.matches() ? Double.parseDouble(number.group(1)) : Double.NaN;
    return value == Math.rint(value) && Math.abs(value) < 1e15;
  }

  private static String code(RecodedColumn.Case one) {
    return Objects.requireNonNull(one.range().low());
  }

  private static long whole(String code) {
    return new BigDecimal(code).longValue();
  }
}
