package dev.annals.internal.workbook;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.dictionary.Mistakes;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.ValueRule;
import dev.annals.internal.sql.dictionary.Years;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The sheets of recodes and labels. Each replaces what the store has for the variables that the
 * workbook knows. Where a sheet is absent, the store's follow their variables.
 */
record ValueSheets(Dictionary current, Mapping mapping, Mistakes mistakes) {

  List<Recode> recodes(@Nullable Grid sheet) {
    Set<Recode> recodes = kept(sheet, current.choices().recodes());
    Map<List<String>, Map<Recode, String>> places = new HashMap<>();
    for (int row : rows(sheet, List.of(Sheets.UNINAME, Sheets.FROM, Sheets.TO))) {
      Grid grid = requireNonNull(sheet);
      String place = grid.place(row, Sheets.FROM);
      String from = mistakes.required(place, Sheets.FROM, grid.text(row, Sheets.FROM));
      String to = grid.text(row, Sheets.TO);
      for (Recode recode :
          entries(
              grid,
              row,
              (uniname, years) -> new Recode(uniname, years, from, to.isEmpty() ? null : to))) {
        Map<Recode, String> rivals =
            places.computeIfAbsent(List.of(recode.uniname(), from), key -> new LinkedHashMap<>());
        rivals.entrySet().stream()
            .filter(rival -> rival.getKey().clashes(recode))
            .forEach(
                rival ->
                    mistakes.add(
                        place,
                        from
                            + " is recoded otherwise, for some of the same years, in "
                            + rival.getValue()));
        rivals.put(recode, place);
        recodes.add(recode);
      }
    }
    return List.copyOf(recodes);
  }

  List<ValueLabel> labels(@Nullable Grid sheet) {
    Set<ValueLabel> labels = kept(sheet, current.choices().labels());
    for (int row : rows(sheet, List.of(Sheets.UNINAME, Sheets.LABEL))) {
      Grid grid = requireNonNull(sheet);
      String value = grid.text(row, Sheets.VALUE);
      if (!value.isEmpty()) {
        labels.addAll(
            entries(
                grid,
                row,
                (uniname, years) ->
                    new ValueLabel(uniname, years, value, grid.text(row, Sheets.LABEL))));
      }
    }
    return List.copyOf(labels);
  }

  /** The labels of variables that are not as they were exported, by uniname. */
  Map<String, String> variableLabels(@Nullable Grid sheet) {
    Map<String, String> labels = new HashMap<>();
    if (sheet == null || sheet.column(Sheets.LABEL) < 0) {
      return labels;
    }
    for (int row : sheet.rows()) {
      String name = sheet.text(row, Sheets.UNINAME);
      String label = sheet.text(row, Sheets.LABEL);
      if (sheet.text(row, Sheets.VALUE).isEmpty() && !mapping.isExportedLabel(name, label)) {
        mapping
            .ofWritten(name, sheet.place(row, Sheets.UNINAME))
            .ifPresent(target -> labels.put(target.uniname(), label));
      }
    }
    return labels;
  }

  /** What the store has that the sheet does not replace, for its variable as it is called now. */
  private <T extends ValueRule<T>> Set<T> kept(@Nullable Grid sheet, List<T> stored) {
    Set<T> kept = new LinkedHashSet<>();
    for (T rule : stored) {
      if (sheet == null || mapping.isUnknown(rule.uniname())) {
        mapping
            .ofStored(rule.uniname())
            .ifPresent(
                target ->
                    target
                        .years(rule.years())
                        .forEach(years -> kept.add(rule.of(target.uniname(), years))));
      }
    }
    return kept;
  }

  private Set<Integer> rows(@Nullable Grid sheet, List<String> columns) {
    return sheet != null && sheet.require(columns, mistakes) ? sheet.rows() : Set.of();
  }

  /** What a row says, for its variable as it is called now; nothing if that was deleted. */
  private <T> List<T> entries(Grid sheet, int row, BiFunction<String, Years, T> entry) {
    Years years = mistakes.years(sheet.place(row, Sheets.YEARS), sheet.text(row, Sheets.YEARS));
    return mapping
        .ofWritten(sheet.text(row, Sheets.UNINAME), sheet.place(row, Sheets.UNINAME))
        .stream()
        .flatMap(target -> target.years(years).map(when -> entry.apply(target.uniname(), when)))
        .toList();
  }
}
