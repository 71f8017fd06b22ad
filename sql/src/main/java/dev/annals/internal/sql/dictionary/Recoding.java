package dev.annals.internal.sql.dictionary;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.classes.Cell;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.Spelling;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.Uniclasses;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the recodes to a variable's columns, before its class is proposed or applied. */
final class Recoding {
  private static final Map<Plain, Spelling> SPELLINGS =
      new EnumMap<>(
          Map.of(
              Plain.LOGICAL,
              Spelling.LOGICAL,
              Plain.INTEGER,
              Spelling.INTEGER,
              Plain.NUMERIC,
              Spelling.DECIMAL_POINT,
              Plain.DATE,
              Spelling.ISO_DATE,
              Plain.DATETIME,
              Spelling.ISO_DATETIME,
              Plain.TIME,
              Spelling.TIME));

  private final List<Recode> recodes;
  private final Set<Uniclass> storedClasses;

  /** Whether the variable holds numbers, so that 9 and 09 are one code. */
  private final boolean holdsNumbers;

  private Recoding(List<Occurrence> occurrences, List<Recode> recodes, @Nullable Uniclass chosen) {
    this.recodes = recodes;
    storedClasses =
        occurrences.stream()
            .filter(o -> !o.column().empty())
            .map(Occurrence::storedClass)
            .collect(toSet());
    holdsNumbers =
        (chosen == null ? storedClasses.stream() : Stream.of(chosen))
            .anyMatch(c -> c instanceof Uniclass.Code || c.type().isNumber());
  }

  static Map<String, List<Occurrence>> apply(
      Map<String, List<Occurrence>> groups,
      List<Recode> inForce,
      Choices choices,
      Evidence evidence) {
    Map<String, Uniclass> chosen = new HashMap<>();
    choices
        .variables()
        .forEach(
            known ->
                Optional.ofNullable(known.uniclass())
                    .flatMap(Uniclasses::parse)
                    .ifPresent(c -> chosen.put(known.uniname(), c)));
    Map<String, List<Occurrence>> recoded = new LinkedHashMap<>(groups);
    inForce.stream()
        .collect(groupingBy(Recode::uniname))
        .forEach(
            (uniname, recodes) ->
                recoded.computeIfPresent(
                    uniname,
                    (u, columns) ->
                        columns.stream()
                            .map(
                                o ->
                                    new Recoding(columns, recodes, chosen.get(u))
                                        .recode(o, evidence))
                            .toList()));
    return recoded;
  }

  private Occurrence recode(Occurrence occurrence, Evidence evidence) {
    List<Recode> ofYear =
        recodes.stream()
            .filter(recode -> recode.years().contains(occurrence.part().year()))
            .toList();
    if (ofYear.isEmpty() || occurrence.column().empty()) {
      return occurrence;
    }
    Spelling own = occurrence.storedClass() instanceof Plain plain ? SPELLINGS.get(plain) : null;
    boolean keepsClass =
        ofYear.stream()
            .filter(recode -> !recode.isVoid())
            .map(Recode::to)
            .allMatch(
                to ->
                    to == null
                        || (own != null && own.resembles(to) && to.matches("-?[0-9.]{1,15}")));
    if (keepsClass
        && occurrence.cell().type().family() != StoredType.Family.TEXT
        && occurrence.cell().alwaysFits(occurrence.storedClass())) {
      Uniclass stored = occurrence.storedClass();
      return occurrence.with(new Recoded(cases(occurrence.cell(), ofYear), stored, stored));
    }
    return retyped(occurrence, cases(occurrence.cell(), ofYear), evidence);
  }

  /** An exact match goes before one that is only the same number, and both before a range. */
  private List<Recoded.Case> cases(Cell cell, List<Recode> ofYear) {
    List<Recoded.Case> cases = new ArrayList<>();
    ofYear.forEach(recode -> cases.add(Recoded.Case.equal(recode, comparedAs(cell))));
    if (holdsNumbers && cell.type().family() == StoredType.Family.TEXT) {
      ofYear.stream()
          .filter(recode -> recode.from().matches("-?[0-9]+"))
          .forEach(recode -> cases.add(Recoded.Case.equal(recode, Plain.INTEGER)));
    }
    Uniclass own = cell.type().uniclass();
    Uniclass ordered = CellType.of(own) == CellType.DATE ? own : Plain.NUMERIC;
    for (Recode recode : ofYear) {
      recode.range().ifPresent(range -> cases.add(new Recoded.Case(recode, ordered, range)));
    }
    return cases;
  }

  private static @Nullable Uniclass comparedAs(Cell cell) {
    return switch (cell.type().family()) {
      case TEXT -> null;
      case OTHER -> Plain.CHARACTER;
      case FLOAT -> Plain.FLOAT32;
      default -> cell.type().uniclass();
    };
  }

  /**
   * Text that the recodes have made into values of a class that the variable has is of that class.
   */
  private Occurrence retyped(Occurrence stored, List<Recoded.Case> cases, Evidence evidence) {
    Occurrence text = stored.with(new Recoded(cases, Plain.CHARACTER, Plain.CHARACTER));
    boolean numbers = storedClasses.stream().anyMatch(c -> c.type().isNumber());
    for (Map.Entry<Plain, Spelling> entry : SPELLINGS.entrySet()) {
      Plain uniclass = entry.getKey();
      if (storedClasses.contains(uniclass) || (numbers && uniclass.type().isNumber())) {
        Question others =
            text.count(
                text.cell().isPresent().and(entry.getValue().read(text.cell().value()).isNull()));
        if (evidence.answer(List.of(others)).to(others) == 0) {
          return stored.with(new Recoded(cases, Plain.CHARACTER, uniclass));
        }
      }
    }
    return text;
  }
}
