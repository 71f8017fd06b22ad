package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.classes.Uniclass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A register's lookups, each with its table.
 *
 * @param faults why each lookup that cannot be used is left out
 * @param labels the value labels that the tables give
 * @param gaps the codes that the tables lack, for the lookups that lack any
 */
public record RegisterLookups(
    List<LookupTable> tables, Map<Lookup, String> faults, List<ValueLabel> labels, List<Gap> gaps) {

  /**
   * The codes of a variable that a lookup's table lacks.
   *
   * @param hasMore whether there may be more codes than those listed
   */
  public record Gap(Lookup lookup, long cells, List<String> codes, boolean hasMore) {}

  static RegisterLookups of(
      List<Lookup> lookups,
      List<Variable> variables,
      List<ColumnConversion> conversions,
      DataProbe probe) {
    Map<String, Variable> byName = new HashMap<>();
    variables.forEach(variable -> byName.put(fold(variable.uniname()), variable));
    RegisterLookups found =
        new RegisterLookups(
            new ArrayList<>(), new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
    for (Lookup lookup : lookups) {
      Variable variable = byName.get(fold(lookup.uniname()));
      if (variable == null) {
        found.faults.put(lookup, "there is no variable " + lookup.uniname());
      } else if (byName.containsKey(fold(lookup.target()))) {
        found.faults.put(lookup, "the register already has a variable " + lookup.target());
      } else {
        found.open(lookup, variable, probe).ifPresent(t -> found.measure(t, conversions, probe));
      }
    }
    return found;
  }

  /** The tables behind each variable that the lookups add, in the order of the lookups. */
  public Map<String, List<LookupTable>> byTarget() {
    return tables.stream()
        .filter(table -> !table.lookup().givesLabels())
        .collect(groupingBy(t -> t.lookup().target(), LinkedHashMap::new, Collectors.toList()));
  }

  /** Returns the lookups with their tables in the store of this part. */
  RegisterLookups beside(Part part) {
    List<LookupTable> moved =
        tables.stream()
            .map(
                t ->
                    new LookupTable(
                        t.lookup(),
                        t.variable(),
                        part.file().inItsStore(t.lookup().path()).orElseThrow()))
            .toList();
    return new RegisterLookups(moved, faults, labels, gaps);
  }

  /** The variables that the lookups add. */
  List<Variable> variables(Function<String, @Nullable String> labelOf) {
    List<Variable> variables = new ArrayList<>();
    byTarget()
        .forEach(
            (name, own) -> {
              Uniclass uniclass = own.get(0).valueClass();
              String definition =
                  own.stream()
                      .map(LookupTable::lookup)
                      .map(one -> one.uniname() + one.years().phrase() + " by " + one.source())
                      .collect(joining("; ", "lookup of ", ""));
              Choices.KnownVariable known =
                  new Choices.KnownVariable(name, null, labelOf.apply(name));
              variables.add(new Variable(known, uniclass, uniclass, 100, List.of(), definition));
            });
    return variables;
  }

  private Optional<LookupTable> open(Lookup lookup, Variable variable, DataProbe probe) {
    String within = lookup.path();
    Optional<PartFile> file = variable.occurrences().get(0).part().file().inItsStore(within);
    if (file.isEmpty() || probe.lacks(file.get())) {
      faults.put(lookup, "its table " + within + " is not in the store");
      return Optional.empty();
    }
    return Optional.of(new LookupTable(lookup, variable, file.get()));
  }

  private void measure(LookupTable table, List<ColumnConversion> conversions, DataProbe probe) {
    tables.add(table);
    Lookup lookup = table.lookup();
    List<ColumnConversion> columns =
        conversions.stream()
            .filter(column -> column.variable().uniname().equals(table.variable().uniname()))
            .filter(column -> lookup.years().contains(column.occurrence().part().year()))
            .toList();
    List<DataQuestion> cells = columns.stream().map(table::lackingCells).toList();
    List<DataQuestion> codes = columns.stream().map(table::lackingCodes).toList();
    DataProbe.Answers answers =
        probe.answer(Stream.concat(cells.stream(), codes.stream()).toList());
    long lacking = cells.stream().mapToLong(answers::to).sum();
    if (lacking > 0) {
      List<List<String>> ofParts = codes.stream().map(answers::texts).toList();
      gaps.add(
          new Gap(
              lookup,
              lacking,
              ofParts.stream().flatMap(List::stream).distinct().toList(),
              ofParts.stream().anyMatch(some -> some.size() == LookupTable.LISTED_CODES)));
    }
    if (lookup.givesLabels()) {
      lookup.years().among(table.variable().years()).ifPresent(y -> addLabels(table, y, probe));
    }
  }

  private void addLabels(LookupTable table, YearSet years, DataProbe probe) {
    DataQuestion question = table.labels();
    List<String> texts = probe.answer(List.of(question)).texts(question);
    for (int i = 0; i < texts.size(); i += 2) {
      labels.add(new ValueLabel(table.variable().uniname(), years, texts.get(i), texts.get(i + 1)));
    }
  }
}
