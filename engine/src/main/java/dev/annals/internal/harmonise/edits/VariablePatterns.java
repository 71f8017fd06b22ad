package dev.annals.internal.harmonise.edits;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the variables that a user names, with {@code *} and {@code ?} as wildcards. */
public final class VariablePatterns {
  private VariablePatterns() {}

  /**
   * Returns the variables in column order. Each text is a name, or patterns with commas between.
   * Refuses a pattern that matches nothing.
   */
  public static List<Variable> select(RegisterDictionary dictionary, List<String> written) {
    Map<String, Variable> byName = new LinkedHashMap<>();
    dictionary.variables().forEach(variable -> byName.put(fold(variable.uniname()), variable));
    Set<String> selected = new HashSet<>();
    for (String text : written) {
      for (String pattern : byName.containsKey(fold(text)) ? List.of(text) : split(text)) {
        List<String> found =
            byName.containsKey(fold(pattern))
                ? List.of(fold(pattern))
                : byName.keySet().stream().filter(matcher(fold(pattern))).toList();
        if (found.isEmpty()) {
          throw unknown(dictionary, pattern);
        }
        selected.addAll(found);
      }
    }
    if (selected.isEmpty()) {
      throw new NoticeException(failure("unknown-variable", "name at least one variable"));
    }
    byName.keySet().retainAll(selected);
    return List.copyOf(byName.values());
  }

  /** Returns the variable of exactly this name, in any letter case. */
  public static Variable named(RegisterDictionary dictionary, String uniname) {
    return dictionary.variable(uniname).orElseThrow(() -> unknown(dictionary, uniname));
  }

  /** Returns a test of whether a whole text matches a pattern with wildcards. */
  static Predicate<String> matcher(String pattern) {
    String regex =
        Pattern.quote(pattern.replaceAll("\\*+", "*"))
            .replace("*", "\\E.*\\Q")
            .replace("?", "\\E.\\Q");
    return Pattern.compile(regex, Pattern.DOTALL).asMatchPredicate();
  }

  private static List<String> split(String text) {
    return Stream.of(text.split(",")).map(String::strip).filter(one -> !one.isEmpty()).toList();
  }

  private static NoticeException unknown(RegisterDictionary dictionary, String name) {
    if (dictionary.choices().derivations().stream().anyMatch(one -> one.assigns(name))) {
      return new NoticeException(
          failure("derived-variable", name, " is derived. To change it, use annals derive"));
    }
    if (dictionary.lookups().byTarget().keySet().stream().anyMatch(name::equalsIgnoreCase)) {
      return new NoticeException(
          failure(
              "derived-variable",
              name,
              " comes from a lookup. To change it, use dictionary lookup"));
    }
    List<String> names = dictionary.variables().stream().map(Variable::uniname).toList();
    return new NoticeException(
        failure(
            "unknown-variable",
            dictionary.register() + " has no variable " + name + ".",
            NameComparison.nearest(name, names)));
  }
}
