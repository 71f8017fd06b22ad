package dev.annals.internal.harmonise.edits;

import static dev.annals.internal.base.message.UserNotice.failure;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Lookup;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adding and removing lookups. Each edit returns the choices after it. */
public final class LookupEdits {
  private LookupEdits() {}

  /** Adds a lookup, in place of what earlier ones gave the same result in its years. */
  public static Choices add(RegisterDictionary current, Lookup written) {
    Variable variable = VariablePatterns.named(current, written.uniname());
    if (written.years().among(variable.years()).isEmpty()) {
      throw new NoticeException(
          failure(
              "no-such-years",
              variable.uniname() + " has no column" + written.years().phrase() + ". It is only",
              YearSet.of(variable.years()).phrase()));
    }
    if (current.choices().derivations().stream().anyMatch(one -> one.assigns(written.target()))
        && !current.lookups().byTarget().containsKey(written.target())) {
      throw new NoticeException(
          failure("name-taken", current.register(), " already derives ", written.target()));
    }
    Lookup added = written.of(variable.uniname(), written.years());
    List<Lookup> all = new ArrayList<>();
    int position = -1;
    for (Lookup earlier : current.choices().all(Lookup.class)) {
      if (earlier.hasTheResultOf(added)) {
        earlier
            .years()
            .without(added.years())
            .ifPresent(y -> all.add(earlier.of(earlier.uniname(), y)));
        position = all.size();
      } else {
        all.add(earlier);
      }
    }
    all.add(position < 0 ? all.size() : position, added);
    return current.choices().with(Lookup.class, all);
  }

  /**
   * Takes back the lookups of a variable.
   *
   * @param target the variable that they make, empty for those that give labels, or null for all
   */
  public static Choices remove(
      RegisterDictionary current, String uniname, @Nullable String target) {
    List<Lookup> all = current.choices().all(Lookup.class);
    Predicate<Lookup> goes =
        one ->
            one.uniname().equalsIgnoreCase(uniname)
                && (target == null || one.target().equalsIgnoreCase(target));
    if (all.stream().noneMatch(goes)) {
      throw new NoticeException(
          failure(
              "unknown-lookup",
              current.register() + " has no such lookup of " + uniname + ". It has ",
              all.isEmpty() ? "none" : Phrases.some(all.stream().map(Lookup::phrase).toList())));
    }
    List<Lookup> kept = all.stream().filter(goes.negate()).toList();
    List<String> gone =
        all.stream()
            .filter(one -> kept.stream().noneMatch(one::hasTheResultOf))
            .map(Lookup::target)
            .toList();
    return current.choicesWithoutDerivedLabels(gone).with(Lookup.class, kept);
  }
}
