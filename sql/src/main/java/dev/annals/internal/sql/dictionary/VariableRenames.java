package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The variables that an edit renamed or merged into others, told by where their columns went.
 *
 * @param byFoldedName the new name of each such variable
 */
public record VariableRenames(Map<String, String> byFoldedName) {
  public static VariableRenames between(RegisterDictionary before, RegisterDictionary after) {
    Map<Choices.Place, String> owners = new HashMap<>();
    after
        .variables()
        .forEach(v -> v.occurrences().forEach(o -> owners.put(o.place(), v.uniname())));
    Map<String, String> renamed = new HashMap<>();
    for (Variable old : before.variables()) {
      Set<String> heirs =
          old.occurrences().stream()
              .map(occurrence -> owners.get(occurrence.place()))
              .filter(Objects::nonNull)
              .collect(toSet());
      if (heirs.size() == 1 && !heirs.contains(old.uniname())) {
        renamed.put(fold(old.uniname()), heirs.iterator().next());
      }
    }
    return new VariableRenames(renamed);
  }

  public boolean isEmpty() {
    return byFoldedName.isEmpty();
  }

  /** Returns what a variable is called after the edit. */
  public String nameOf(String uniname) {
    return byFoldedName.getOrDefault(fold(uniname), uniname);
  }
}
