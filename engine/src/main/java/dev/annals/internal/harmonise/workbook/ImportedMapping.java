package dev.annals.internal.harmonise.workbook;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.harmonise.kinds.SheetEdit;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The variables and their columns after an import. The workbook decides for the columns that it
 * knew of. Those that came later stay with their variable, whatever it is called now.
 */
final class ImportedMapping implements SheetEdit.Scope {

  private final RegisterDictionary current;
  private final SheetTable sheet;
  private final @Nullable SheetTable baseline;
  private final MistakeList mistakes;
  private final Map<String, NameSheet.Row> rows = new LinkedHashMap<>();
  private final Map<String, Variable> variables = new HashMap<>();
  private final Map<Choices.Place, String> written = new HashMap<>();

  /**
   * Matches the sheet with the store's variables, by only the columns that the workbook knew of.
   */
  private final VariableLineage fromStore;

  /** Matches the sheet with the exported variables or, without a baseline, with the store's. */
  private final VariableLineage fromExport;

  ImportedMapping(
      RegisterDictionary current,
      SheetTable sheet,
      NameSheet edited,
      @Nullable SheetTable baseline,
      MistakeList mistakes) {
    this.current = current;
    this.sheet = sheet;
    this.baseline = baseline;
    this.mistakes = mistakes;
    current
        .variables()
        .forEach(variable -> variables.put(fold(SheetTable.trim(variable.uniname())), variable));
    edited.rows.forEach(this::accept);
    VariableLineage exported =
        baseline == null
            ? null
            : new VariableLineage(
                new NameSheet(baseline, current.parts(), new MistakeList()).rows, edited.rows);
    Set<@Nullable Integer> years =
        edited.parts.values().stream().<@Nullable Integer>map(Part::year).collect(toSet());
    Predicate<Choices.Place> known =
        place ->
            written.containsKey(place)
                || (years.contains(place.year()) && (exported == null || exported.had(place)));
    List<NameSheet.Row> stored = new ArrayList<>();
    for (Variable variable : current.variables()) {
      Set<Choices.Place> columns =
          variable.occurrences().stream()
              .map(VariableOccurrence::place)
              .filter(known)
              .collect(toSet());
      stored.add(new NameSheet.Row(stored.size(), SheetTable.trim(variable.uniname()), columns));
    }
    fromStore = new VariableLineage(stored, edited.rows);
    fromExport = exported == null ? fromStore : exported;
  }

  List<Choices.KnownColumn> columns() {
    Map<String, Optional<Target>> targets = new HashMap<>();
    List<Choices.KnownColumn> columns = new ArrayList<>();
    for (Choices.KnownColumn column : current.choices().columns()) {
      Choices.Place place = column.place();
      if (column.uniname() == null || written.containsKey(place) || fromStore.had(place)) {
        columns.add(column.in(written.get(place)));
      } else {
        Optional<Target> target = targets.computeIfAbsent(column.uniname(), this::targetOf);
        columns.add(column.in(target.map(Target::uniname).orElse(null)));
      }
    }
    return columns;
  }

  /** Returns the sheet's variables in its order, and then those that it does not know. */
  List<Choices.KnownVariable> variables(Map<String, String> labels) {
    List<Choices.KnownVariable> known = new ArrayList<>();
    for (NameSheet.Row row : rows.values()) {
      String uniname = uniname(row);
      String label = labels.containsKey(uniname) ? labels.get(uniname) : unchangedLabel(row);
      known.add(new Choices.KnownVariable(uniname, uniclass(row), label));
    }
    for (Choices.KnownVariable variable : current.choices().variables()) {
      if (isUnknown(variable.uniname())
          && !rows.containsKey(fold(SheetTable.trim(variable.uniname())))) {
        String label = labels.getOrDefault(variable.uniname(), variable.label());
        known.add(new Choices.KnownVariable(variable.uniname(), variable.uniclass(), label));
      }
    }
    return known;
  }

  /** Whether a variable of the store has no column that the workbook knew of. */
  private boolean isUnknown(String uniname) {
    return fromStore.earlier(uniname).map(row -> row.columns().isEmpty()).orElse(true);
  }

  @Override
  public List<@Nullable Integer> knownYears(String uniname) {
    return years(uniname, true);
  }

  @Override
  public List<@Nullable Integer> laterYears(String uniname) {
    return years(uniname, false);
  }

  private List<@Nullable Integer> years(String uniname, boolean known) {
    Variable variable = variables.get(fold(SheetTable.trim(uniname)));
    return variable == null
        ? List.of()
        : variable.occurrences().stream()
            .filter(o -> fromStore.had(o.place()) == known)
            .<@Nullable Integer>map(o -> o.part().year())
            .toList();
  }

  @Override
  public Optional<Target> targetOf(String uniname) {
    return isUnknown(uniname)
        ? Target.whole(uniname)
        : heirOf(fromStore, fromStore.earlier(uniname).orElseThrow());
  }

  /** Returns the variable that another sheet means by its old or new name, unless it is deleted. */
  Optional<Target> ofWritten(String name, String place, MistakeList found) {
    NameSheet.Row row = rows.get(fold(name));
    Optional<NameSheet.Row> exported =
        fromExport.earlier(name).filter(old -> !old.columns().isEmpty());
    if (exported.isPresent()) {
      return heirOf(fromExport, exported.get());
    }
    Variable stored = variables.get(fold(name));
    if (row != null) {
      return Target.whole(uniname(row));
    }
    if (stored != null) {
      return targetOf(stored.uniname());
    }
    found.unknownVariable(place, name, rows.values().stream().map(NameSheet.Row::uniname).toList());
    return Optional.empty();
  }

  /** Whether a label is the one that was exported under this name. */
  boolean isExportedLabel(String name, String label) {
    return baseline != null
        && fromExport
            .earlier(name)
            .filter(old -> baseline.text(old.index(), SheetNames.LABEL).equals(label))
            .isPresent();
  }

  private void accept(NameSheet.Row row) {
    String place = sheet.place(row.index(), SheetNames.UNINAME);
    if (row.uniname().isEmpty()) {
      if (!row.columns().isEmpty()) {
        mistakes.add(place, "the uniname is empty. Name the variable, or delete its row");
      }
      return;
    }
    NameSheet.Row first = rows.putIfAbsent(fold(row.uniname()), row);
    if (first != null) {
      mistakes.add(
          place,
          "the uniname " + row.uniname() + " is also in row " + (first.index() + 1),
          ". To merge them, move the cells into one row");
    } else if (current.isReserved(uniname(row))) {
      mistakes.add(place, "the register has a column " + row.uniname() + " of its own");
    }
    row.columns().forEach(column -> written.put(column, uniname(row)));
  }

  /** Returns a row's uniname. A stored name keeps its blanks, and a source's YEAR its suffix. */
  private String uniname(NameSheet.Row row) {
    Variable same = variables.get(fold(row.uniname()));
    if (same != null && SheetTable.trim(same.uniname()).equals(row.uniname())) {
      return same.uniname();
    }
    String inFile = fold(row.uniname()) + "_IN_FILE";
    return baseline == null && current.isReserved(row.uniname()) && variables.containsKey(inFile)
        ? inFile
        : row.uniname();
  }

  private Optional<Target> heirOf(VariableLineage lineage, NameSheet.Row old) {
    List<@Nullable Integer> years =
        lineage.livesOn(old)
            ? null
            : old.columns().stream().<@Nullable Integer>map(Choices.Place::year).toList();
    return lineage.heir(old).map(heir -> new Target(uniname(heir), years));
  }

  /** An empty cell is no choice, and neither is a proposal that was left as exported. */
  private @Nullable String uniclass(NameSheet.Row row) {
    String text = sheet.text(row.index(), SheetNames.UNICLASS);
    boolean asProposed =
        exported(row, SheetNames.UNICLASS).equalsIgnoreCase(text)
            && exported(row, SheetNames.CHOSEN).isEmpty();
    return text.isEmpty() || text.equals("NA") || asProposed
        ? null
        : mistakes.uniclass(sheet.place(row.index(), SheetNames.UNICLASS), text);
  }

  private @Nullable String unchangedLabel(NameSheet.Row row) {
    if (baseline != null && fromExport.ancestor(row).isPresent()) {
      return exported(row, SheetNames.OWN_LABEL).isEmpty() ? null : exported(row, SheetNames.LABEL);
    }
    return fromStore
        .ancestor(row)
        .map(old -> current.variables().get(old.index()).known().label())
        .orElse(null);
  }

  private String exported(NameSheet.Row row, String header) {
    return baseline == null
        ? ""
        : fromExport.ancestor(row).map(old -> baseline.text(old.index(), header)).orElse("");
  }
}
