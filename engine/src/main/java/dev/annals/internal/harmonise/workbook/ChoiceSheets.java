package dev.annals.internal.harmonise.workbook;

import static java.util.stream.Collectors.toMap;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.harmonise.kinds.ChoiceColumn;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.harmonise.kinds.ChoiceRow;
import dev.annals.internal.harmonise.kinds.SheetEdit;
import dev.annals.internal.harmonise.kinds.VariableMoves;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Reads the sheet of each kind of choice. A workbook without the sheet leaves that kind alone. */
final class ChoiceSheets implements ChoicePlaces {
  private final Map<String, SheetTable> sheets;
  private final IdentityHashMap<Object, String> places = new IdentityHashMap<>();
  private final RegisterDictionary current;
  private final ImportedMapping mapping;
  private final MistakeList mistakes;

  ChoiceSheets(
      Map<String, SheetTable> sheets,
      RegisterDictionary current,
      ImportedMapping mapping,
      MistakeList mistakes) {
    this.sheets = sheets;
    this.current = current;
    this.mapping = mapping;
    this.mistakes = mistakes;
  }

  /** Returns the choices of one kind after the import. */
  <T> List<T> imported(ChoiceKind<T> kind) {
    if (!sheets.containsKey(kind.sheet())) {
      return mapping.follow(kind, current.choices().all(kind.type()));
    }
    List<T> written = read(kind, kind.sheet(), mistakes);
    kind.check(written, this, mistakes);
    List<T> exported = read(kind, SheetNames.baselineOf(kind), new MistakeList());
    return kind.imported(new SheetEdit<>(current, mapping, exported, written));
  }

  /** Returns the variables' own labels that are not as they were exported, by uniname. */
  Map<String, String> variableLabels() {
    SheetTable sheet = sheets.get(SheetNames.LABELS);
    Map<String, String> labels = new HashMap<>();
    if (sheet == null || sheet.column(SheetNames.LABEL) < 0) {
      return labels;
    }
    for (int row : sheet.rows()) {
      String name = sheet.text(row, SheetNames.UNINAME);
      String label = sheet.text(row, SheetNames.LABEL);
      if (sheet.text(row, SheetNames.VALUE).isEmpty() && !mapping.isExportedLabel(name, label)) {
        mapping
            .ofWritten(name, sheet.place(row, SheetNames.UNINAME), mistakes)
            .ifPresent(target -> labels.put(target.uniname(), label));
      }
    }
    return labels;
  }

  @Override
  public Optional<String> place(ChoiceKind<?> kind, Object choice) {
    return Optional.ofNullable(places.get(choice));
  }

  private <T> List<T> read(ChoiceKind<T> kind, String name, MistakeList found) {
    SheetTable sheet = sheets.get(name);
    List<ChoiceColumn<T>> columns = kind.columns();
    List<String> required =
        columns.stream().filter(c -> !c.isOptional()).map(ChoiceColumn::header).toList();
    if (sheet == null || !sheet.require(required, found)) {
      return List.of();
    }
    Map<String, String> headers =
        columns.stream().collect(toMap(ChoiceColumn::name, ChoiceColumn::header));
    List<T> choices = new ArrayList<>();
    for (int index : sheet.rows()) {
      UnaryOperator<String> place =
          column -> sheet.place(index, headers.getOrDefault(column, column));
      ChoiceRow row =
          new ChoiceRow(
              column -> sheet.text(index, headers.getOrDefault(column, column)), place, found);
      if (kind.isChoice(row)) {
        VariableMoves moves =
            uniname -> mapping.ofWritten(uniname, place.apply(columns.get(0).name()), found);
        for (T choice : moves.follow(kind, List.of(kind.read(row)))) {
          places.put(choice, place.apply(kind.mainColumn()));
          choices.add(choice);
        }
      }
    }
    return choices;
  }
}
