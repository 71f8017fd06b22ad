package dev.annals.internal.sql.dictionary;

import static org.jooq.impl.DSL.condition;

import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * How one column gets into the register.
 *
 * @param rivals the earlier columns of its part that were merged into the same variable
 * @param isCast whether a plain cast was seen to give the same values as the class's rules
 * @param misfits the cells that the class does not take
 * @param hidden the cells in rows where a rival has a value too, which the register shows instead
 */
public record ColumnConversion(
    Variable variable,
    VariableOccurrence occurrence,
    List<VariableOccurrence> rivals,
    boolean isCast,
    long misfits,
    long hidden) {

  static List<ColumnConversion> of(List<Variable> variables, DataProbe evidence) {
    List<Asked> asked = new ArrayList<>();
    for (Variable variable : variables) {
      for (List<VariableOccurrence> ofPart : variable.byPart().values()) {
        List<VariableOccurrence> filled = ofPart.stream().filter(o -> !o.column().empty()).toList();
        for (int i = 0; i < filled.size(); i++) {
          asked.add(
              Asked.about(
                  new ColumnConversion(
                      variable, filled.get(i), filled.subList(0, i), false, 0, 0)));
        }
      }
    }
    DataProbe.Answers answers = evidence.answer(asked.stream().flatMap(Asked::questions).toList());
    return asked.stream().map(one -> one.answered(answers)).toList();
  }

  /** The cells that hold a value and are not in the register. */
  public long invalidCells() {
    return misfits + hidden;
  }

  public Field<?> value() {
    return isCast ? cell().castTo(variable.uniclass()) : cell().as(variable.uniclass());
  }

  public Condition isInvalid() {
    return cell().isInvalidAs(variable.uniclass()).or(isHidden());
  }

  private StoredCell cell() {
    return occurrence.cell();
  }

  private Condition isHidden() {
    return rivals.isEmpty()
        ? condition("false")
        : cell()
            .isPresent()
            .and(DSL.or(rivals.stream().map(rival -> rival.cell().isPresent()).toList()));
  }

  /** A conversion, and what is to be found out about it. */
  private record Asked(
      ColumnConversion blank,
      Optional<DataQuestion> castDiffers,
      Optional<DataQuestion> misfits,
      Optional<DataQuestion> hidden) {
    static Asked about(ColumnConversion blank) {
      VariableOccurrence occurrence = blank.occurrence();
      StoredCell cell = occurrence.cell();
      Uniclass uniclass = blank.variable().uniclass();
      boolean checked = !cell.alwaysFits(uniclass);
      Optional<DataQuestion> hidden =
          blank.rivals().isEmpty()
              ? Optional.empty()
              : Optional.of(occurrence.count(blank.isHidden()));
      if (blank.variable().takesAll()) {
        // The proposal has measured that it takes every cell. Only blank text can differ from its
        // cast.
        boolean isCast = checked && cell.hasCastTo(uniclass);
        Optional<DataQuestion> blanks =
            isCast && !cell.type().isNumber()
                ? Optional.of(occurrence.count(cell.isPresent().not()))
                : Optional.empty();
        return new Asked(
            new ColumnConversion(blank.variable(), occurrence, blank.rivals(), isCast, 0, 0),
            blanks,
            Optional.empty(),
            hidden);
      }
      return new Asked(
          blank,
          checked && cell.hasCastTo(uniclass)
              ? Optional.of(
                  occurrence.count(
                      condition(
                          "{0} is distinct from {1}", cell.castTo(uniclass), cell.as(uniclass))))
              : Optional.empty(),
          blank.rivals().isEmpty() || !checked
              ? occurrence.misfits(uniclass)
              : Optional.of(occurrence.count(cell.isInvalidAs(uniclass).andNot(blank.isHidden()))),
          hidden);
    }

    Stream<DataQuestion> questions() {
      return Stream.of(castDiffers, misfits, hidden).flatMap(Optional::stream);
    }

    ColumnConversion answered(DataProbe.Answers answers) {
      return new ColumnConversion(
          blank.variable(),
          blank.occurrence(),
          blank.rivals(),
          castDiffers.map(question -> answers.to(question) == 0).orElse(blank.isCast()),
          misfits.map(answers::to).orElse(0L),
          hidden.map(answers::to).orElse(0L));
    }
  }
}
