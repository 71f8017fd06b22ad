package dev.annals.internal.sql.dictionary;

import static java.util.stream.Collectors.toSet;
import static org.jooq.impl.DSL.condition;

import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
 * @param hasSmallNumbers whether its numbers were seen to lie within 2^53, where a double and a
 *     double's text are exact. That is asked only if another year has it in one of those types.
 * @param misfits the cells that the class does not take
 * @param hidden the cells in rows where a rival has a value too, which the register shows instead
 */
public record ColumnConversion(
    Variable variable,
    VariableOccurrence occurrence,
    List<VariableOccurrence> rivals,
    boolean isCast,
    boolean hasSmallNumbers,
    long misfits,
    long hidden) {

  static List<ColumnConversion> of(List<Variable> variables, DataProbe probe) {
    List<Questions> asked = new ArrayList<>();
    for (Variable variable : variables) {
      Set<StoredType> types =
          variable.occurrences().stream().map(o -> o.column().type()).collect(toSet());
      for (List<VariableOccurrence> ofPart : variable.byPart().values()) {
        List<VariableOccurrence> filled = ofPart.stream().filter(o -> !o.column().empty()).toList();
        for (int i = 0; i < filled.size(); i++) {
          asked.add(Questions.about(variable, filled.get(i), filled.subList(0, i), types));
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

  /** Returns the same conversion of the column, for a query that has its stored cell as this. */
  public ColumnConversion of(StoredCell stored) {
    RecodedColumn recoded = occurrence.recoded();
    VariableOccurrence moved =
        new VariableOccurrence(
            occurrence.part(),
            occurrence.column(),
            recoded == null ? stored : recoded.apply(stored),
            recoded);
    boolean needsCast = isCast && !moved.cell().alwaysFits(variable.uniclass());
    return new ColumnConversion(
        variable, moved, rivals, needsCast, hasSmallNumbers, misfits, hidden);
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
      Optional<DataQuestion> largeNumbers,
      Optional<DataQuestion> misfits,
      Optional<DataQuestion> hidden) {
    static Questions about(
        Variable variable,
        VariableOccurrence column,
        List<VariableOccurrence> rivals,
        Set<StoredType> types) {
      StoredCell cell = column.cell();
      Uniclass uniclass = variable.uniclass();
      boolean mayMisfit = !cell.alwaysFits(uniclass);
      boolean mayCast = mayMisfit && cell.hasCastTo(uniclass);
      ColumnConversion own = new ColumnConversion(variable, column, rivals, mayCast, false, 0, 0);
      Optional<DataQuestion> large = largeNumbers(column, types);
      Optional<DataQuestion> hidden = countIf(!rivals.isEmpty(), column, own::isHidden);
      if (variable.takesAll()) {
        // The proposal was measured to take every cell. Only blank text can differ from its cast.
        boolean isText = mayCast && !cell.type().isNumber();
        return new Questions(
            own,
            countIf(isText, column, () -> cell.isPresent().not()),
            large,
            Optional.empty(),
            hidden);
      }
      Supplier<Condition> castDiffers = () -> cell.defeatsCastTo(uniclass);
      Optional<DataQuestion> misfits =
          rivals.isEmpty()
              ? column.misfits(uniclass)
              : countIf(mayMisfit, column, () -> cell.isInvalidAs(uniclass).andNot(own.isHidden()));
      return new Questions(own, countIf(mayCast, column, castDiffers), large, misfits, hidden);
    }

    static Questions within(Part some, ColumnConversion known) {
      VariableOccurrence all = known.occurrence();
      VariableOccurrence column =
          new VariableOccurrence(some, all.column(), all.cell(), all.recoded());
      Supplier<Condition> misfits =
          () -> all.cell().isInvalidAs(known.variable().uniclass()).andNot(known.isHidden());
      return new Questions(
          new ColumnConversion(
              known.variable(), column, known.rivals(), known.isCast(), false, 0, 0),
          Optional.empty(),
          Optional.empty(),
          countIf(known.misfits() > 0, column, misfits),
          countIf(known.hidden() > 0, column, known::isHidden));
    }

    private static Optional<DataQuestion> largeNumbers(
        VariableOccurrence column, Set<StoredType> types) {
      StoredCell stored = column.column().cell();
      boolean isWidened =
          (stored.type().equals(StoredType.BIGINT) && types.contains(StoredType.DOUBLE))
              || (stored.type().equals(StoredType.DOUBLE) && types.contains(StoredType.VARCHAR));
      return countIf(
          isWidened,
          column,
          () -> condition("{0} not between -{1} and {1}", stored.value(), DSL.inline(1L << 53)));
    }

    private static Optional<DataQuestion> countIf(
        boolean needed, VariableOccurrence column, Supplier<Condition> cells) {
      return needed ? Optional.of(column.count(cells.get())) : Optional.empty();
    }

    Stream<DataQuestion> all() {
      return Stream.of(castDiffers, largeNumbers, misfits, hidden).flatMap(Optional::stream);
    }

    ColumnConversion answered(DataProbe.Answers answers) {
      return new ColumnConversion(
          unmeasured.variable(),
          unmeasured.occurrence(),
          unmeasured.rivals(),
          unmeasured.isCast() && castDiffers.map(answers::to).orElse(0L) == 0,
          largeNumbers.map(large -> answers.to(large) == 0).orElse(false),
          misfits.map(answers::to).orElse(0L),
          hidden.map(answers::to).orElse(0L));
    }
  }
}
