package dev.annals.internal.harmonise.workbook;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.SourceRules;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.ValueRule;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sheets of recodes and labels. Each replaces what the store has for the variables that the
 * workbook knows. Where a sheet is absent, the store's follow their variables.
 */
record ValueSheets(RegisterDictionary current, ImportedMapping mapping, MistakeList mistakes) {

  List<Recode> recodes(@Nullable SheetTable sheet) {
    Set<Recode> recodes = new LinkedHashSet<>();
    Map<List<String>, Map<Recode, String>> places = new HashMap<>();
    for (int row : rows(sheet, List.of(SheetNames.UNINAME, SheetNames.FROM, SheetNames.TO))) {
      SheetTable grid = requireNonNull(sheet);
      String place = grid.place(row, SheetNames.FROM);
      String from = mistakes.required(place, SheetNames.FROM, grid.text(row, SheetNames.FROM));
      String to = grid.text(row, SheetNames.TO);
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
    return own(sheet, recodes, current.choices().recodes(), current.sourceRecodes());
  }

  List<ValueLabel> labels(@Nullable SheetTable sheet) {
    Set<ValueLabel> labels = new LinkedHashSet<>();
    for (int row : rows(sheet, List.of(SheetNames.UNINAME, SheetNames.LABEL))) {
      SheetTable grid = requireNonNull(sheet);
      String value = grid.text(row, SheetNames.VALUE);
      if (!value.isEmpty()) {
        labels.addAll(
            entries(
                grid,
                row,
                (uniname, years) ->
                    new ValueLabel(uniname, years, value, grid.text(row, SheetNames.LABEL))));
      }
    }
    return own(sheet, labels, current.choices().labels(), current.sourceLabels());
  }

  /** The labels of variables that are not as they were exported, by uniname. */
  Map<String, String> variableLabels(@Nullable SheetTable sheet) {
    Map<String, String> labels = new HashMap<>();
    if (sheet == null || sheet.column(SheetNames.LABEL) < 0) {
      return labels;
    }
    for (int row : sheet.rows()) {
      String name = sheet.text(row, SheetNames.UNINAME);
      String label = sheet.text(row, SheetNames.LABEL);
      if (sheet.text(row, SheetNames.VALUE).isEmpty() && !mapping.isExportedLabel(name, label)) {
        mapping
            .ofWritten(name, sheet.place(row, SheetNames.UNINAME))
            .ifPresent(target -> labels.put(target.uniname(), label));
      }
    }
    return labels;
  }

  /** The user's rules: what the sheet changes of the sources', and what it does not replace. */
  private <T extends ValueRule<T>> List<T> own(
      @Nullable SheetTable sheet, Set<T> written, List<T> stored, SourceRules<T> sources) {
    Set<T> own = new LinkedHashSet<>();
    for (T rule : stored) {
      if (sheet == null || mapping.isUnknown(rule.uniname())) {
        followed(rule).forEach(own::add);
      } else if (rule.isVoid()) {
        within(rule, mapping.years(rule.uniname(), false))
            .flatMap(this::followed)
            .forEach(own::add);
      } else if (isOnlyOfLaterYears(rule)) {
        followed(rule).filter(one -> written.stream().noneMatch(one::rivals)).forEach(own::add);
      }
    }
    if (sheet != null) {
      Stream<T> shown =
          sources.given().stream()
              .flatMap(rule -> within(rule, mapping.years(rule.uniname(), true)))
              .flatMap(this::followed);
      own.addAll(new SourceRules<>(shown).ownOf(List.copyOf(written)));
    }
    return List.copyOf(own);
  }

  private boolean isOnlyOfLaterYears(ValueRule<?> rule) {
    return rule.years().among(mapping.years(rule.uniname(), true)).isEmpty()
        && rule.years().among(mapping.years(rule.uniname(), false)).isPresent();
  }

  /** A rule of the store, for its variable as it is called now. */
  private <T extends ValueRule<T>> Stream<T> followed(T rule) {
    return mapping.ofStored(rule.uniname()).stream()
        .flatMap(
            target -> target.years(rule.years()).map(years -> rule.of(target.uniname(), years)));
  }

  private static <T extends ValueRule<T>> Stream<T> within(T rule, List<@Nullable Integer> years) {
    return rule.years().among(years).stream().map(some -> rule.of(rule.uniname(), some));
  }

  private Set<Integer> rows(@Nullable SheetTable sheet, List<String> columns) {
    return sheet != null && sheet.require(columns, mistakes) ? sheet.rows() : Set.of();
  }

  /** What a row says, for its variable as it is called now; nothing if that was deleted. */
  private <T> List<T> entries(SheetTable sheet, int row, BiFunction<String, YearSet, T> entry) {
    YearSet years =
        mistakes.years(sheet.place(row, SheetNames.YEARS), sheet.text(row, SheetNames.YEARS));
    return mapping
        .ofWritten(sheet.text(row, SheetNames.UNINAME), sheet.place(row, SheetNames.UNINAME))
        .stream()
        .flatMap(target -> target.years(years).map(when -> entry.apply(target.uniname(), when)))
        .toList();
  }
}
