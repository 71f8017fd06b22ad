package dev.annals.internal.use.check;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.sql.NameComparison.fold;
import static dev.annals.internal.sql.SqlFragments.column;
import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.AnnalsException;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredCell;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.RegisterKey;
import dev.annals.internal.sql.dictionary.RowRule;
import dev.annals.internal.sql.dictionary.VariableLink;
import dev.annals.internal.store.files.StoreLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a register that fail one declared check.
 *
 * @param derivations what the register's view must derive for the condition, beside its own
 */
public record FailingRows(List<Assignment> derivations, Condition condition) {
  /**
   * Finds a check by its name: {@code key}, a rule's name, or for a link {@code link}, its variable
   * or both its sides, as in {@code PNR:bef.PNR}.
   *
   * @param layout the register's store, or null if it has none
   */
  public static FailingRows of(
      RegisterDictionary dictionary, String name, @Nullable StoreLayout layout) {
    Choices choices = dictionary.choices();
    CheckedTable table = new CheckedRegister(dictionary);
    Optional<RowRule> rule =
        choices.all(RowRule.class).stream().filter(r -> r.isNamed(name)).findAny();
    Optional<RegisterKey> key =
        RegisterKey.of(choices).filter(k -> name.equalsIgnoreCase(RegisterKey.CHECK));
    List<VariableLink> links =
        choices.all(VariableLink.class).stream().filter(link -> isNamed(link, name)).toList();
    if (rule.isPresent()) {
      Optional<String> fault = table.faultOf(rule.get());
      if (fault.isPresent()) {
        throw new NoticeException(
            failure(
                "faulty-rule", "the rule " + name + " cannot be checked: ", value(fault.get())));
      }
      Assignment assignment = rule.get().assignment();
      return new FailingRows(
          List.of(assignment), DSL.condition("not {0}", column(assignment.name())));
    }
    if (key.isPresent()) {
      return new FailingRows(List.of(), ofKey(dictionary, table, key.get()));
    }
    if (links.isEmpty() || layout == null) {
      throw unknown(dictionary, name);
    }
    try (DuckDbSession session = DuckDbOpener.inMemory(layout.spill())) {
      StoreTables tables = new StoreTables(layout, session, new SummaryBuilder());
      return new FailingRows(
          List.of(),
          DSL.or(
              links.stream()
                  .map(link -> ofLink(link, LinkSides.of(link, table, tables)))
                  .toList()));
    }
  }

  /** Returns the condition that every one of a key's cells has a value. */
  static Condition isWhole(CheckedTable table, List<String> names, List<Field<Object>> cells) {
    return DSL.condition(
        "coalesce({0}, false)",
        DSL.and(
            IntStream.range(0, names.size())
                .mapToObj(i -> new StoredCell(cells.get(i), table.typeOf(names.get(i))).isPresent())
                .toList()));
  }

  private static boolean isNamed(VariableLink link, String name) {
    return Stream.of(VariableLink.CHECK, link.uniname(), link.target(), nameOf(link))
        .anyMatch(spelling -> fold(spelling).equals(fold(name)));
  }

  private static String nameOf(VariableLink link) {
    return link.uniname() + ":" + link.target();
  }

  private static Condition ofKey(
      RegisterDictionary dictionary, CheckedTable table, RegisterKey key) {
    List<String> names = key.uninames().stream().map(n -> LinkSides.columnOf(table, n)).toList();
    List<Field<Object>> cells = names.stream().map(SqlFragments::column).toList();
    List<Field<Object>> place = new ArrayList<>(cells);
    place.add(expr("coalesce({0}, -1)", column(Part.YEAR)));
    if (dictionary.hasPeriods()) {
      place.add(expr("coalesce({0}, '')", column(Part.PERIOD)));
    }
    return DSL.condition(
        "not {0} or ({1}) in (select {1} from {2} group by all having count(*) > 1)",
        isWhole(table, names, cells), DSL.list(place), DSL.name(dictionary.register()));
  }

  private static Condition ofLink(VariableLink link, LinkSides sides) {
    Field<?> cell = column(link.uniname());
    return DSL.condition(
        "{0} and not coalesce({1} in ({2}), false)",
        new StoredCell(cell, sides.type()).isPresent(),
        sides.comparable(sides.type().cast(cell)),
        sides.targetValues());
  }

  private static AnnalsException unknown(RegisterDictionary dictionary, String name) {
    List<String> names = new ArrayList<>();
    RegisterKey.of(dictionary.choices()).ifPresent(key -> names.add(RegisterKey.CHECK));
    dictionary.choices().all(VariableLink.class).forEach(link -> names.add(nameOf(link)));
    dictionary.choices().all(RowRule.class).forEach(rule -> names.add(rule.name()));
    return new NoticeException(
        failure(
            "unknown-check",
            dictionary.register() + " has no declared check " + name,
            names.isEmpty()
                ? ". Declare one with dictionary key, link or rule"
                : ". It has " + Phrases.some(names)));
  }
}
