package dev.annals.internal.harmonise.kinds;

import static dev.annals.internal.base.message.MarkedText.value;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.SourceRules;
import dev.annals.internal.sql.dictionary.ValueRule;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A kind of choice about one value of a variable in some years, which sources can give too. */
abstract class ValueRuleKind<T extends ValueRule<T>> extends ChoiceKind<T> {
  private final String noun;

  ValueRuleKind(Class<T> type, String noun, String sheet) {
    super(type, noun + "s", sheet);
    this.noun = noun;
  }

  abstract SourceRules<T> fromSources(RegisterDictionary dictionary);

  /** Returns what the rule says of its value, such as "becomes 2". */
  abstract MarkedText effect(T rule);

  @Override
  MarkedText describe(T rule) {
    return MarkedText.of(
        noun,
        " of ",
        rule.uniname(),
        ": ",
        value(rule.value()),
        " ",
        effect(rule),
        rule.years().phrase());
  }

  @Override
  public MarkedText added(T rule) {
    return rule.isVoid() ? MarkedText.of("no ", subject(rule)) : super.added(rule);
  }

  @Override
  public MarkedText removed(T rule) {
    return rule.isVoid()
        ? MarkedText.of("restored the source's ", subject(rule))
        : super.removed(rule);
  }

  @Override
  public Optional<T> follow(T rule, VariableMoves moves) {
    Optional<VariableMoves.Target> target = moves.targetOf(rule.uniname());
    if (target.isPresent() && target.get().isAllOf(rule.uniname())) {
      return Optional.of(rule);
    }
    return target.flatMap(to -> to.narrow(rule.years()).map(years -> rule.of(to.uniname(), years)));
  }

  @Override
  public List<T> inForce(RegisterDictionary dictionary) {
    return fromSources(dictionary).under(super.inForce(dictionary));
  }

  /** A rule for years without end stays whole, since it is about whatever the variable holds. */
  @Override
  List<T> followColumns(T rule, VariableMoves moves) {
    List<VariableMoves.Target> departures = moves.departuresFrom(rule.uniname());
    if (departures.isEmpty()) {
      return super.followColumns(rule, moves);
    }
    List<T> rules = new ArrayList<>();
    Optional<YearSet> left = Optional.of(rule.years());
    for (VariableMoves.Target to : departures) {
      Optional<YearSet> taken = to.narrow(rule.years());
      taken.ifPresent(years -> rules.add(rule.of(to.uniname(), years)));
      if (taken.isPresent() && !rule.years().isOpen()) {
        left = left.flatMap(years -> years.without(taken.get()));
      }
    }
    left.flatMap(years -> follow(rule.of(rule.uniname(), years), moves))
        .ifPresent(kept -> rules.add(0, kept));
    return rules;
  }

  @Override
  public List<T> rowsOf(List<T> own, List<T> given) {
    return new SourceRules<>(given.stream()).under(own);
  }

  @Override
  public List<T> ownOf(List<T> rows, List<T> given) {
    return new SourceRules<>(given.stream()).ownOf(rows);
  }

  @Override
  public boolean hasBaseline() {
    return false;
  }

  /** The sheet replaces the stored rules for the variables and years that the workbook knew of. */
  @Override
  public List<T> imported(SheetEdit<T> edit) {
    SheetEdit.Scope scope = edit.scope();
    List<T> shown =
        fromSources(edit.current()).given().stream()
            .flatMap(rule -> within(rule, scope.knownYears(rule.uniname())).stream())
            .toList();
    return Stream.concat(
            edit.current().choices().all(type()).stream()
                .flatMap(rule -> surviving(rule, edit).stream()),
            ownOf(edit.written(), scope.follow(this, shown)).stream())
        .distinct()
        .toList();
  }

  /** Returns what is left of a stored rule: the part that the workbook could not know of. */
  private Optional<T> surviving(T rule, SheetEdit<T> edit) {
    List<@Nullable Integer> known = edit.scope().knownYears(rule.uniname());
    if (known.isEmpty()) {
      return follow(rule, edit.scope());
    }
    Optional<T> later = within(rule, edit.scope().laterYears(rule.uniname()));
    if (rule.isVoid()) {
      return later.flatMap(part -> follow(part, edit.scope()));
    }
    return later.isEmpty() || within(rule, known).isPresent()
        ? Optional.empty()
        : follow(rule, edit.scope())
            .filter(kept -> edit.written().stream().noneMatch(kept::rivals));
  }

  private Optional<T> within(T rule, List<@Nullable Integer> years) {
    return rule.years().among(years).map(some -> rule.of(rule.uniname(), some));
  }

  private MarkedText subject(T rule) {
    return MarkedText.of(
        noun, " of ", rule.uniname(), " ", value(rule.value()), rule.years().phrase());
  }
}
