package dev.annals.internal.sql.dictionary;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the recodes to a variable's columns, before its class is proposed or applied. */
final class VariableRecoder {
  /** The classes that recoded text may turn out to have, in the order in which they are tried. */
  private static final Map<PlainClass, CellSpelling> SPELLINGS =
      new EnumMap<>(
          Map.ofEntries(
              Map.entry(PlainClass.LOGICAL, CellSpelling.LOGICAL),
              Map.entry(PlainClass.INTEGER, CellSpelling.INTEGER),
              Map.entry(PlainClass.NUMERIC, CellSpelling.DECIMAL_POINT),
              Map.entry(PlainClass.DATE, CellSpelling.ISO_DATE),
              Map.entry(PlainClass.DATETIME, CellSpelling.ISO_DATETIME),
              Map.entry(PlainClass.TIME, CellSpelling.TIME)));

  private static final Pattern SHORT_NUMBER = Pattern.compile("-?[0-9.]{1,15}");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-?[0-9]+");

  /** What columns have in common that are recoded alike. The years are those of their recodes. */
  private record Likeness(String column, StoredType type, Set<YearSet> years) {}

  /**
   * The recodes of like columns.
   *
   * @param keepsClass whether they apply in the stored class, and not to the cells' text
   * @param made a recoded column for each class that was asked for, whose SQL the others share
   */
  private record Recoding(
      List<RecodedColumn.Case> cases, boolean keepsClass, Map<Uniclass, VariableOccurrence> made) {
    VariableOccurrence of(VariableOccurrence stored, Uniclass then) {
      Uniclass as = keepsClass ? then : PlainClass.CHARACTER;
      VariableOccurrence model =
          made.computeIfAbsent(then, key -> stored.with(new RecodedColumn(cases, as, then)));
      return new VariableOccurrence(stored.part(), stored.column(), model.cell(), model.recoded());
    }
  }

  private final Map<Likeness, Recoding> recodings = new HashMap<>();
  private final List<YearSet> yearSets;
  private final List<Recode> recodes;
  private final Set<Uniclass> storedClasses;

  /** Whether the variable holds numbers, so that 9 and 09 are one code. */
  private final boolean holdsNumbers;

  private VariableRecoder(
      List<VariableOccurrence> occurrences, List<Recode> recodes, @Nullable Uniclass chosen) {
    this.recodes = recodes;
    yearSets = recodes.stream().map(Recode::years).distinct().toList();
    storedClasses =
        occurrences.stream()
            .filter(o -> !o.column().empty())
            .map(VariableOccurrence::storedClass)
            .collect(toSet());
    holdsNumbers =
        (chosen == null ? storedClasses.stream() : Stream.of(chosen))
            .anyMatch(c -> c instanceof Uniclass.Code || c.type().isNumber());
  }

  static Map<String, List<VariableOccurrence>> apply(
      Map<String, List<VariableOccurrence>> groups,
      List<Recode> inForce,
      Choices choices,
      DataProbe probe) {
    Map<String, Uniclass> chosen = new HashMap<>();
    for (Choices.KnownVariable known : choices.variables()) {
      known.chosenClass().ifPresent(uniclass -> chosen.put(known.uniname(), uniclass));
    }
    Map<String, List<Recode>> byVariable = inForce.stream().collect(groupingBy(Recode::uniname));
    Map<String, List<VariableOccurrence>> recoded = new LinkedHashMap<>(groups);
    byVariable.forEach(
        (uniname, recodes) -> {
          List<VariableOccurrence> columns = groups.get(uniname);
          if (columns != null) {
            VariableRecoder recoder = new VariableRecoder(columns, recodes, chosen.get(uniname));
            recoded.put(uniname, columns.stream().map(o -> recoder.recode(o, probe)).toList());
          }
        });
    return recoded;
  }

  /** A column is recoded as the last one was that has its name, its type and its recodes. */
  private VariableOccurrence recode(VariableOccurrence occurrence, DataProbe probe) {
    List<YearSet> inForce =
        yearSets.stream().filter(years -> years.contains(occurrence.part().year())).toList();
    if (inForce.isEmpty() || occurrence.column().empty()) {
      return occurrence;
    }
    Recoding recoding =
        recodings.computeIfAbsent(
            new Likeness(
                occurrence.column().name(), occurrence.column().type(), Set.copyOf(inForce)),
            like ->
                recoding(
                    occurrence,
                    recodes.stream()
                        .filter(recode -> like.years().contains(recode.years()))
                        .toList()));
    return recoding.keepsClass()
        ? recoding.of(occurrence, occurrence.storedClass())
        : retyped(occurrence, recoding, probe);
  }

  private Recoding recoding(VariableOccurrence occurrence, List<Recode> ofYear) {
    CellSpelling own =
        occurrence.storedClass() instanceof PlainClass plain ? SPELLINGS.get(plain) : null;
    boolean keepsClass =
        ofYear.stream()
            .filter(recode -> !recode.isVoid())
            .map(Recode::to)
            .allMatch(
                to ->
                    to == null
                        || (own != null
                            && own.resembles(to)
                            && SHORT_NUMBER.matcher(to).matches()));
    return new Recoding(
        cases(occurrence.cell(), ofYear),
        keepsClass
            && occurrence.cell().type().family() != StoredType.Family.TEXT
            && occurrence.cell().alwaysFits(occurrence.storedClass()),
        new HashMap<>());
  }

  /** An exact match goes before one that is only the same number, and both before a range. */
  private List<RecodedColumn.Case> cases(StoredCell cell, List<Recode> ofYear) {
    List<RecodedColumn.Case> cases = new ArrayList<>();
    ofYear.forEach(recode -> cases.add(RecodedColumn.Case.equal(recode, comparedAs(cell))));
    if (holdsNumbers && cell.type().family() == StoredType.Family.TEXT) {
      ofYear.stream()
          .filter(recode -> WHOLE_NUMBER.matcher(recode.from()).matches())
          .forEach(recode -> cases.add(RecodedColumn.Case.equal(recode, PlainClass.INTEGER)));
    }
    Uniclass own = cell.type().uniclass();
    Uniclass ordered = CellType.of(own) == CellType.DATE ? own : PlainClass.NUMERIC;
    for (Recode recode : ofYear) {
      recode.range().ifPresent(range -> cases.add(new RecodedColumn.Case(recode, ordered, range)));
    }
    return cases;
  }

  private static @Nullable Uniclass comparedAs(StoredCell cell) {
    return switch (cell.type().family()) {
      case TEXT -> null;
      case OTHER -> PlainClass.CHARACTER;
      case FLOAT -> PlainClass.FLOAT32;
      default -> cell.type().uniclass();
    };
  }

  /** Recodes a column as text, and gives it a class of its variable if all the results fit one. */
  private VariableOccurrence retyped(
      VariableOccurrence stored, Recoding recoding, DataProbe probe) {
    VariableOccurrence text = recoding.of(stored, PlainClass.CHARACTER);
    boolean numbers = storedClasses.stream().anyMatch(c -> c.type().isNumber());
    for (Map.Entry<PlainClass, CellSpelling> entry : SPELLINGS.entrySet()) {
      PlainClass uniclass = entry.getKey();
      if (storedClasses.contains(uniclass) || (numbers && uniclass.type().isNumber())) {
        DataQuestion others =
            text.count(
                text.cell().isPresent().and(entry.getValue().read(text.cell().value()).isNull()));
        if (probe.answer(List.of(others)).to(others) == 0) {
          return recoding.of(stored, uniclass);
        }
      }
    }
    return text;
  }
}
