package dev.annals.internal.harmonise.kinds;

import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RecodeCounts;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds new recodes that can match nothing. One that was stored earlier is never refused. */
final class RecodeCheck {
  private static final Pattern LIST = Pattern.compile("-?[\\d.]+(\\s*[,;]\\s*-?[\\d.]+)+");

  private final EditTrial edit;
  private final Map<String, Variable> variables = new HashMap<>();
  private final Map<Choices.Place, String> earlierOwners = new HashMap<>();
  private final Set<Recode> earlier;

  RecodeCheck(EditTrial edit) {
    this.edit = edit;
    edit.after().variables().forEach(variable -> variables.put(variable.uniname(), variable));
    for (Variable old : edit.before().variables()) {
      old.occurrences().forEach(column -> earlierOwners.put(column.place(), old.uniname()));
    }
    earlier =
        edit.before().recodes().stream()
            .map(recode -> recode.of(recode.uniname(), YearSet.ALL))
            .collect(toSet());
  }

  /** Returns why each such recode can match nothing. */
  Map<Recode, String> mistakes() {
    Map<Recode, String> mistakes = new LinkedHashMap<>();
    RecodeCounts.ofAdded(edit.before(), edit.after(), edit.probe())
        .forEach(
            (recode, cells) -> {
              Variable variable = variables.get(recode.uniname());
              if (cells == 0 && variable != null && !isCarriedOver(recode, variable)) {
                cause(recode, variable).ifPresent(cause -> mistakes.put(recode, cause));
              }
            });
    return mistakes;
  }

  /** Whether the edit only renamed the recode's variable, or changed its years. */
  private boolean isCarriedOver(Recode recode, Variable variable) {
    return variable.occurrences().stream()
        .map(column -> earlierOwners.getOrDefault(column.place(), recode.uniname()))
        .anyMatch(name -> earlier.contains(recode.of(name, YearSet.ALL)));
  }

  private Optional<String> cause(Recode recode, Variable variable) {
    if (LIST.matcher(recode.from()).matches()) {
      return Optional.of("a recode takes one value or a range such as 97 thru 99, and no list");
    }
    if (recode.years().among(variable.years()).isEmpty()) {
      return mayBeDelivered(recode.years())
          ? Optional.empty()
          : Optional.of(variable.uniname() + " is only" + YearSet.of(variable.years()).phrase());
    }
    if (recode.canMatch(variable)
        && (recode.range().isPresent() || variable.canHold(recode.from()))) {
      return Optional.empty();
    }
    return Optional.of(
        variable.holdsNumbers()
            ? variable.uniname()
                + " holds numbers. Write one number or a range such as 97 thru 99, or use"
                + " dictionary missing --label for a code's label"
            : "it is not a value of the class " + variable.uniclass().text());
  }

  /** Whether some of these years lie before the register's first or after its last. */
  private boolean mayBeDelivered(YearSet years) {
    List<Integer> known =
        edit.after().parts().stream().map(Part::year).filter(Objects::nonNull).toList();
    return known.isEmpty()
        || years.without(YearSet.between(known.get(0), known.get(known.size() - 1))).isPresent();
  }
}
