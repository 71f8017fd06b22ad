package dev.annals.internal.harmonise.edits;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.dictionary.AcceptedFinding;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.RegisterKey;
import dev.annals.internal.sql.dictionary.RowRule;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableLink;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Declaring checks and taking them back. Each edit returns the choices after it. */
public final class CheckEdits {
  private CheckEdits() {}

  /** Replaces the key. Every key holds within a year and period, so those names are passed over. */
  public static Choices setKey(RegisterDictionary current, List<String> names) {
    List<String> uninames =
        names.stream()
            .filter(name -> current.variable(name).isPresent() || !isYearOrPeriod(name))
            .map(name -> sourceVariable(current, name).uniname())
            .distinct()
            .toList();
    return current.choices().with(RegisterKey.class, List.of(new RegisterKey(uninames)));
  }

  public static Choices removeKey(RegisterDictionary current) {
    return remove(current, RegisterKey.class, key -> true, "key");
  }

  public static Choices addLink(RegisterDictionary current, VariableLink written) {
    String uniname = sourceVariable(current, written.uniname()).uniname();
    VariableLink link = new VariableLink(uniname, written.toRegister(), written.toUniname());
    return put(current, VariableLink.class, link, link::equals);
  }

  /** Takes back a variable's link to a target such as {@code bef.PNR}, or with null all of them. */
  public static Choices removeLink(
      RegisterDictionary current, String uniname, @Nullable String target) {
    return remove(
        current,
        VariableLink.class,
        link ->
            fold(link.uniname()).equals(fold(uniname))
                && (target == null || fold(link.target()).equals(fold(target))),
        "link from " + uniname + (target == null ? "" : " to " + target));
  }

  public static Choices setRule(RegisterDictionary current, String name, String expression) {
    RowRule rule = new RowRule(name.strip(), expression.strip());
    return put(current, RowRule.class, rule, old -> old.isNamed(rule.name()));
  }

  public static Choices removeRule(RegisterDictionary current, String name) {
    return remove(current, RowRule.class, rule -> rule.isNamed(name), "rule " + name);
  }

  /** Records findings as known, in place of any earlier records of them. */
  public static Choices accept(RegisterDictionary current, List<AcceptedFinding> findings) {
    List<AcceptedFinding> all = new ArrayList<>(current.choices().all(AcceptedFinding.class));
    all.removeIf(old -> findings.stream().anyMatch(old::isAbout));
    all.addAll(findings);
    return current.choices().with(AcceptedFinding.class, all);
  }

  public static Choices forgetAccepted(RegisterDictionary current) {
    return current.choices().with(AcceptedFinding.class, List.of());
  }

  private static <T> Choices put(
      RegisterDictionary current, Class<T> kind, T choice, Predicate<T> replaces) {
    List<T> all = new ArrayList<>(current.choices().all(kind));
    all.replaceAll(old -> replaces.test(old) ? choice : old);
    all.add(choice);
    return current.choices().with(kind, all.stream().distinct().toList());
  }

  private static <T> Choices remove(
      RegisterDictionary current, Class<T> kind, Predicate<T> goes, String what) {
    List<T> all = new ArrayList<>(current.choices().all(kind));
    if (!all.removeIf(goes)) {
      throw new NoticeException(failure("unknown-check", current.register(), " has no ", what));
    }
    return current.choices().with(kind, all);
  }

  private static boolean isYearOrPeriod(String name) {
    return name.equalsIgnoreCase(Part.YEAR) || name.equalsIgnoreCase(Part.PERIOD);
  }

  private static Variable sourceVariable(RegisterDictionary current, String name) {
    String register = current.register();
    Variable variable =
        Phrases.named(name, current.shown(), Variable::uniname, register + " has no variable");
    return current
        .variable(variable.uniname())
        .orElseThrow(
            () ->
                new NoticeException(
                    failure(
                        "derived-variable",
                        variable.uniname() + " is derived. A key or a link starts from",
                        " variables that the sources have")));
  }
}
