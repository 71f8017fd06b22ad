package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jooq.Field;

/** Finds the narrowest class that holds every value of a variable's columns. */
public final class ClassProposal {
  private static final int BIGINT_DIGITS = 19;
  private static final int DOUBLE_DIGITS = 15;

  private final List<VariableOccurrence> voters;
  private final Set<Uniclass> classes = new LinkedHashSet<>();

  public ClassProposal(List<VariableOccurrence> occurrences) {
    List<VariableOccurrence> present =
        occurrences.stream().filter(o -> !o.column().empty()).toList();
    // If the variable's first source was typed by its commonest cells, only that type votes.
    Optional<CellType> lasting =
        ReadAsClass.firstLasting(
                present.stream().map(o -> o.column().intent()).filter(Objects::nonNull))
            .map(intent -> CellType.of(intent.uniclass()));
    List<VariableOccurrence> filled =
        present.stream()
            .filter(o -> lasting.map(type -> type == CellType.of(o.uniclass())).orElse(true))
            .map(VariableOccurrence::fitting)
            .toList();
    // A text file's empty column is typed as logical, so any other empty column says more.
    List<VariableOccurrence> typed =
        occurrences.stream().filter(o -> o.uniclass() != PlainClass.LOGICAL).toList();
    voters = !filled.isEmpty() ? filled : List.of((typed.isEmpty() ? occurrences : typed).get(0));
    voters.forEach(voter -> classes.add(voter.uniclass()));
  }

  /**
   * Returns the questions that {@link #decide} needs answered: none if the columns share a class.
   */
  public List<DataQuestion> questions() {

    if (mixesTextAndNumbers()) {
      return voters.stream().map(ClassProposal::width).toList();
    }
    return candidates().stream().flatMap(this::misfits).toList();
  }

  public Uniclass decide(DataProbe.Answers answers) {

    if (mixesTextAndNumbers()) {
      return code(answers).orElse(PlainClass.CHARACTER);
    }
    return candidates().stream()
        .filter(candidate -> misfits(candidate).allMatch(question -> answers.to(question) == 0))
        .findFirst()
        .orElse(PlainClass.CHARACTER);
  }

  /** The classes of the columns that have values. */
  public List<String> votes() {
    return classes.stream().map(Uniclass::text).toList();
  }

  private Stream<DataQuestion> misfits(Uniclass candidate) {
    return voters.stream().flatMap(voter -> voter.misfits(candidate).stream());
  }

  private List<Uniclass> candidates() {
    if (classes.size() == 1) {
      return List.copyOf(classes);
    }
    if (classes.equals(Set.of(PlainClass.DATE, PlainClass.DATETIME))) {
      return List.of(PlainClass.DATETIME);
    }
    if (!classes.stream().allMatch(c -> isNumber(c) || c == PlainClass.LOGICAL)) {
      return List.of();
    }
    List<Uniclass.Decimal> decimals =
        classes.stream()
            .filter(Uniclass.Decimal.class::isInstance)
            .map(Uniclass.Decimal.class::cast)
            .toList();
    boolean fractions =
        !Collections.disjoint(
            classes, Set.of(PlainClass.NUMERIC, PlainClass.FLOAT32, PlainClass.FLOAT64));
    if (decimals.isEmpty()) {
      return fractions
          ? List.of(PlainClass.NUMERIC, PlainClass.INTEGER)
          : List.of(PlainClass.INTEGER);
    }
    boolean doublesHoldThem = decimals.stream().allMatch(d -> d.precision() <= DOUBLE_DIGITS);
    return fractions && doublesHoldThem
        ? List.of(PlainClass.NUMERIC, widest(decimals))
        : List.of(widest(decimals));
  }

  private Uniclass widest(List<Uniclass.Decimal> decimals) {
    int scale = 0;
    int whole = decimals.size() < classes.size() ? BIGINT_DIGITS : 0;
    for (Uniclass.Decimal decimal : decimals) {
      scale = Math.max(scale, decimal.scale());
      whole = Math.max(whole, decimal.precision() - decimal.scale());
    }
    return new Uniclass.Decimal(Math.min(whole + scale, Uniclass.Decimal.MAX_PRECISION), scale);
  }

  private boolean mixesTextAndNumbers() {
    return classes.size() > 1
        && classes.contains(PlainClass.CHARACTER)
        && classes.stream().allMatch(c -> c == PlainClass.CHARACTER || isNumber(c));
  }

  private static boolean isNumber(Uniclass uniclass) {
    return uniclass.type().isNumber();
  }

  private Optional<Uniclass> code(DataProbe.Answers answers) {
    Set<Long> textWidths = new HashSet<>();
    boolean padded = false;
    long longest = 0;
    for (VariableOccurrence voter : voters) {
      long width = answers.to(width(voter));
      if (width == 0) {
        return Optional.empty();
      }
      if (voter.uniclass() == PlainClass.CHARACTER) {
        textWidths.add(Math.abs(width));
      }
      padded |= width < 0;
      longest = Math.max(longest, Math.abs(width));
    }
    boolean isCode =
        padded && textWidths.equals(Set.of(longest)) && longest <= Uniclass.Code.MAX_WIDTH;
    return isCode ? Optional.of(new Uniclass.Code((int) longest)) : Optional.empty();
  }

  /**
   * Asks for the digits in a column's codes: the most that a number has, or the one width of its
   * text, negated if some of it is padded with zeros. The answer is 0 where it holds anything else.
   */
  private static DataQuestion width(VariableOccurrence voter) {
    StoredCell cell = voter.cell();
    if (voter.uniclass() == PlainClass.INTEGER) {
      return voter.ask(
          expr(
              "case when min({0}) >= 0 then length(cast(max({0}) as varchar)) else 0 end",
              cell.value()));
    }
    if (voter.uniclass() != PlainClass.CHARACTER) {
      return voter.ask(
          expr(
              "case when min({0}) >= 0 and count({0}) = count({1}) then length(cast(max({0}) as"
                  + " varchar)) else 0 end",
              cell.as(PlainClass.INTEGER), cell.value()));
    }
    Field<?> text = SqlFragments.onlyIf(cell.isPresent(), cell.value());
    return voter.ask(
        expr(
            "case when bool_and({1}) and min(strlen({0})) = max(strlen({0})) then max(strlen({0}))"
                + " * case when bool_or({0} like '0_%') then -1 else 1 end else 0 end",
            text, SqlFragments.matches(text, "[0-9]+")));
  }
}
