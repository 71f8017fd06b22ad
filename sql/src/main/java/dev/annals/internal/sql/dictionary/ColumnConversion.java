package dev.annals.internal.sql.dictionary;

import static org.jooq.impl.DSL.condition;

import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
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

  static List<ColumnConversion> of(List<Variable> variables, DataProbe probe) {
    List<Questions> asked = new ArrayList<>();
    for (Variable variable : variables) {
      for (List<VariableOccurrence> ofPart : variable.byPart().values()) {
        List<VariableOccurrence> filled = ofPart.stream().filter(o -> !o.column().empty()).toList();
        for (int i = 0; i < filled.size(); i++) {
          asked.add(Questions.about(variable, filled.get(i), filled.subList(0, i)));
        }
      }
    }
    DataProbe.Answers answers = probe.answer(asked.stream().flatMap(Questions::all).toList());
    return asked.stream().map(one -> one.answered(answers)).toList();
  }

  /** The conversions of a part, counted again in {@code some}, which has a subset of its rows. */
  public static List<ColumnConversion> within(
      Part some, List<ColumnConversion> conversions, DataProbe probe) {
    List<Questions> asked = conversions.stream().map(one -> Questions.within(some, one)).toList();
    DataProbe.Answers answers = probe.answer(asked.stream().flatMap(Questions::all).toList());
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

  /** The counts that a conversion needs from the data. An absent question's answer is 0. */
  private record Questions(
      ColumnConversion unmeasured,
      Optional<DataQuestion> castDiffers,
      Optional<DataQuestion> misfits,
      Optional<DataQuestion> hidden) {
    static Questions about(
        Variable variable, VariableOccurrence column, List<VariableOccurrence> rivals) {
      StoredCell cell = column.cell();
      Uniclass uniclass = variable.uniclass();
      boolean mayMisfit = !cell.alwaysFits(uniclass);
      boolean mayCast = mayMisfit && cell.hasCastTo(uniclass);
      ColumnConversion own = new ColumnConversion(variable, column, rivals, mayCast, 0, 0);
      Optional<DataQuestion> hidden = countIf(!rivals.isEmpty(), column, own::isHidden);
      if (variable.takesAll()) {
        // The proposal was measured to take every cell. Only blank text can differ from its cast.
        boolean isText = mayCast && !cell.type().isNumber();
        return new Questions(
            own, countIf(isText, column, () -> cell.isPresent().not()), Optional.empty(), hidden);
      }
      Supplier<Condition> castDiffers =
          () -> condition("{0} is distinct from {1}", cell.castTo(uniclass), cell.as(uniclass));
      Optional<DataQuestion> misfits =
          rivals.isEmpty()
              ? column.misfits(uniclass)
              : countIf(mayMisfit, column, () -> cell.isInvalidAs(uniclass).andNot(own.isHidden()));
      return new Questions(own, countIf(mayCast, column, castDiffers), misfits, hidden);
    }

    static Questions within(Part some, ColumnConversion known) {
      VariableOccurrence all = known.occurrence();
      VariableOccurrence column =
          new VariableOccurrence(some, all.column(), all.cell(), all.recoded());
      Supplier<Condition> misfits =
          () -> all.cell().isInvalidAs(known.variable().uniclass()).andNot(known.isHidden());
      return new Questions(
          new ColumnConversion(known.variable(), column, known.rivals(), known.isCast(), 0, 0),
          Optional.empty(),
          countIf(known.misfits() > 0, column, misfits),
          countIf(known.hidden() > 0, column, known::isHidden));
    }

    private static Optional<DataQuestion> countIf(
        boolean needed, VariableOccurrence column, Supplier<Condition> cells) {
      return needed ? Optional.of(column.count(cells.get())) : Optional.empty();
    }

    Stream<DataQuestion> all() {
      return Stream.of(castDiffers, misfits, hidden).flatMap(Optional::stream);
    }

    ColumnConversion answered(DataProbe.Answers answers) {
      return new ColumnConversion(
          unmeasured.variable(),
          unmeasured.occurrence(),
          unmeasured.rivals(),
          unmeasured.isCast() && castDiffers.map(answers::to).orElse(0L) == 0,
          misfits.map(answers::to).orElse(0L),
          hidden.map(answers::to).orElse(0L));
    }
  }
}
