package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.Field;

/** Counts the cells that recodes apply to. */
public final class RecodeCounts {
  private static final Pattern ENTRY = Pattern.compile("(\\d+)=(\\d+)");

  private RecodeCounts() {}

  /**
   * Returns the number of cells of each recode that is in {@code after} and not in {@code before}.
   */
  public static Map<Recode, Long> ofAdded(
      RegisterDictionary before, RegisterDictionary after, DataProbe probe) {
    if (before.choices().all(Recode.class).equals(after.choices().all(Recode.class))) {
      return Map.of();
    }
    Set<Recode> earlier = new HashSet<>(before.choices().all(Recode.class));
    Map<Recode, Long> counts = new LinkedHashMap<>();
    after.choices().all(Recode.class).stream()
        .filter(recode -> !earlier.contains(recode) && !recode.isVoid())
        .forEach(recode -> counts.put(recode, 0L));
    List<Map.Entry<DataQuestion, List<RecodedColumn.Case>>> asked = new ArrayList<>();
    for (ColumnConversion conversion : after.conversions()) {
      VariableOccurrence column = conversion.occurrence();
      RecodedColumn recoded = column.recoded();
      if (recoded != null
          && recoded.cases().stream().anyMatch(c -> counts.containsKey(c.recode()))) {
        Field<?> index = recoded.indexOfCase(column.column().cell());
        asked.add(Map.entry(column.ask(expr("histogram({0})", index)), recoded.cases()));
      }
    }
    DataProbe.Answers answers = probe.answer(asked.stream().map(Map.Entry::getKey).toList());
    for (Map.Entry<DataQuestion, List<RecodedColumn.Case>> one : asked) {
      for (Matcher entry = ENTRY.matcher(answers.text(one.getKey())); entry.find(); ) {
        Recode recode = one.getValue().get(Integer.parseInt(entry.group(1))).recode();
        long cells = Long.parseLong(entry.group(2));
        counts.computeIfPresent(recode, (key, sum) -> sum + cells);
      }
    }
    return counts;
  }
}
