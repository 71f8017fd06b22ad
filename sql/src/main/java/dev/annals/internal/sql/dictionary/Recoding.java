package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.Sql.expr;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.Sql;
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
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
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
      return new Occurrence(
          occurrence.part(),
          occurrence.column(),
          mapped(occurrence, ofYear, occurrence.storedClass()));
    }
    return retyped(
        new Occurrence(
            occurrence.part(), occurrence.column(), mapped(occurrence, ofYear, Plain.CHARACTER)),
        evidence);
  }

  private Cell mapped(Occurrence occurrence, List<Recode> ofYear, Uniclass as) {
    List<QueryPart> cases = new ArrayList<>();
    // An exact match goes before one that is only the same number, and both before a range.
    for (boolean exactly : holdsNumbers ? List.of(true, false) : List.of(true)) {
      for (Recode recode : ofYear) {
        matches(occurrence.cell(), recode.from(), exactly)
            .ifPresent(match -> cases.add(when(match, recode, occurrence, as)));
      }
    }
    for (Recode recode : ofYear) {
      recode
          .range()
          .ifPresent(
              range -> cases.add(when(isWithin(occurrence.cell(), range), recode, occurrence, as)));
    }
    return new Cell(
        expr("case {0} else {1} end", Sql.sequence(cases), occurrence.cell().as(as)), as.type());
  }

  private static QueryPart when(
      Condition match, Recode recode, Occurrence occurrence, Uniclass as) {
    String to = recode.to();
    Field<?> value =
        to == null
            ? as.type().nothing()
            : recode.isVoid() ? occurrence.cell().as(as) : Cell.text(inline(to)).as(as);
    return DSL.sql("when {0} then {1}", match, value);
  }

  private static Condition isWithin(Cell cell, Recode.Range range) {
    Uniclass own = cell.type().uniclass();
    Uniclass compared = CellType.of(own) == CellType.DATE ? own : Plain.NUMERIC;
    Field<?> value = cell.as(compared);
    Function<@Nullable String, Field<?>> end =
        text -> text == null ? value : Cell.text(inline(text)).as(compared);
    return condition(
        "{0} between {1} and {2}", value, end.apply(range.low()), end.apply(range.high()));
  }

  private static Optional<Condition> matches(Cell cell, String from, boolean exactly) {
    Cell wanted = Cell.text(inline(from));
    if (cell.type().family() == StoredType.Family.TEXT) {
      return exactly
          ? Optional.of(condition("trim({0}) = {1}", cell.value(), wanted.value()))
          : Optional.of(condition("{0} = {1}", cell.as(Plain.INTEGER), wanted.as(Plain.INTEGER)))
              .filter(unused -> from.matches("-?[0-9]+"));
    }
    Uniclass own = cell.type().uniclass();
    Uniclass compared =
        own instanceof Uniclass.Native
            ? Plain.CHARACTER
            : cell.type().family() == StoredType.Family.FLOAT ? Plain.FLOAT32 : own;
    return Optional.of(condition("{0} = {1}", cell.as(compared), wanted.as(compared)))
        .filter(unused -> exactly);
  }

  /**
   * Text that the recodes have made into values of a class that the variable has is of that class.
   */
  private Occurrence retyped(Occurrence text, Evidence evidence) {
    boolean numbers = storedClasses.stream().anyMatch(c -> c.type().isNumber());
    for (Map.Entry<Plain, Spelling> entry : SPELLINGS.entrySet()) {
      Plain uniclass = entry.getKey();
      if (storedClasses.contains(uniclass) || (numbers && uniclass.type().isNumber())) {
        Question others =
            text.count(
                text.cell().isPresent().and(entry.getValue().read(text.cell().value()).isNull()));
        if (evidence.answer(List.of(others)).to(others) == 0) {
          return new Occurrence(
              text.part(), text.column(), new Cell(text.cell().as(uniclass), uniclass.type()));
        }
      }
    }
    return text;
  }
}
