package dev.annals.internal.use.check;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.LinkComparison;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.VariableLink;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** A link with the table that it points to, and the way in which their values are compared. */
record LinkSides(
    StoredType type, CheckedTable target, String targetName, LinkComparison comparison) {

  /**
   * Finds both sides of a link.
   *
   * @throws AnnalsException if either is gone, or their classes no longer match
   */
  static LinkSides of(
      VariableLink link, CheckedTable table, Function<String, CheckedTable> tables) {
    CheckedTable target = tables.apply(link.toRegister());
    String name = columnOf(table, link.uniname());
    String targetName = columnOf(target, link.toUniname());
    Uniclass own = requireNonNull(table.columns().get(name));
    Uniclass other = requireNonNull(target.columns().get(targetName));
    LinkComparison comparison =
        LinkComparison.of(own, other)
            .orElseThrow(
                () ->
                    new NoticeException(
                        failure(
                            "link-classes-differ",
                            name + " is " + own.text() + " and " + link.target(),
                            " is " + other.text())));
    return new LinkSides(table.typeOf(name), target, targetName, comparison);
  }

  static String columnOf(CheckedTable table, String uniname) {
    return table.columns().keySet().stream()
        .filter(name -> fold(name).equals(fold(uniname)))
        .findAny()
        .orElseThrow(
            () ->
                new NoticeException(
                    failure("unknown-variable", table.name(), " has no variable ", uniname)));
  }

  Field<?> comparable(Field<?> cell) {
    return comparison.comparable(new StoredCell(cell, type));
  }

  /** Returns a query of the target's values in all years, as a column {@code v} without NULL. */
  QueryPart targetValues() {
    StoredCell cell = new StoredCell(CheckedTable.asked(0), target.typeOf(targetName));
    return DSL.sql(
        "select v from (select {0} as v from ({1})) where v is not null",
        comparison.comparable(cell),
        SqlFragments.unionAll(
            target.portions().stream().map(portion -> portion.rows(List.of(targetName))).toList()));
  }

  Set<String> targetDigests() {
    return target.portions().stream()
        .map(portion -> KeptFigures.digest(portion.definition(targetName)))
        .collect(toSet());
  }
}
