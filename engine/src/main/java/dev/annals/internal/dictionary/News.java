package dev.annals.internal.dictionary;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.Summary;
import dev.annals.internal.report.Report;
import dev.annals.internal.report.Words;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Proposal;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tells what is new in a register's dictionary, and what needs a look. */
final class News {
  private record Result(
      String name, List<Integer> years, long rows, int variables, long invalidCells)
      implements Summary.RegisterResult {}

  private final Dictionary dictionary;
  private final Map<String, Choices.KnownVariable> known = new HashMap<>();

  private News(Dictionary dictionary, Choices before) {
    this.dictionary = dictionary;
    before.variables().forEach(variable -> known.put(variable.uniname(), variable));
  }

  static void tell(Dictionary dictionary, DictionaryReader.Recorded before, Report report) {
    List<Integer> years =
        dictionary.parts().stream().map(Part::year).filter(Objects::nonNull).toList();
    report.register(
        new Result(
            dictionary.register(),
            years,
            dictionary.rows(),
            dictionary.variables().size(),
            dictionary.invalidCells()));
    News news = new News(dictionary, before.choices());
    if (!before.years().isEmpty()) {
      news.list(
          report::note,
          "new variables: ",
          v -> !news.known.containsKey(v.uniname()),
          Variable::uniname);
      news.list(
          report::warn,
          "the data changed the class of ",
          v -> news.known.containsKey(v.uniname()) && news.isNewlyProposed(v),
          news::change);
    }
    news.list(
        report::note,
        "padded with zeros in every year, so compare with '05' and not '5': ",
        v -> news.isNewlyProposed(v) && v.uniclass() instanceof Uniclass.Code,
        v -> v.uniname() + " " + v.uniclass().text());
    news.list(
        report::warn,
        "kept as character, since no other class holds all their years: ",
        v -> news.isNewlyProposed(v) && isMixedText(v),
        v -> v.uniname() + " (" + String.join(", ", new Proposal(v.occurrences()).votes()) + ")");
    news.tellInvalid(report);
  }

  private void list(
      Consumer<String> to,
      String heading,
      Predicate<Variable> which,
      Function<Variable, String> item) {
    List<String> items = dictionary.variables().stream().filter(which).map(item).toList();
    if (!items.isEmpty()) {
      to.accept(dictionary.register() + ": " + heading + String.join(", ", items));
    }
  }

  private boolean isNewlyProposed(Variable variable) {
    Choices.KnownVariable before = known.get(variable.uniname());
    return variable.chosen() == null
        && (before == null || !before.uniclass().equals(variable.uniclass().text()));
  }

  private String change(Variable variable) {
    return variable.uniname()
        + " from "
        + requireNonNull(known.get(variable.uniname())).uniclass()
        + " to "
        + variable.uniclass().text();
  }

  private static boolean isMixedText(Variable variable) {
    return variable.uniclass() == Plain.CHARACTER
        && !new Proposal(variable.occurrences()).votes().equals(List.of(Plain.CHARACTER.text()));
  }

  private void tellInvalid(Report report) {
    Map<String, Long> cells =
        dictionary.misfits().stream()
            .collect(
                groupingBy(
                    m -> m.variable().uniname(),
                    LinkedHashMap::new,
                    Collectors.summingLong(Dictionary.Misfit::cells)));
    if (!cells.isEmpty()) {
      List<String> items =
          cells.entrySet().stream()
              .map(one -> one.getKey() + " (" + Words.number(one.getValue()) + ")")
              .toList();
      report.warn(
          dictionary.register()
              + ": "
              + Words.count(dictionary.invalidCells(), "invalid cell")
              + ", NULL in the register and listed in invalid."
              + dictionary.register()
              + ": "
              + Words.some(items));
    }
  }
}
