package dev.annals.internal.harmonise.suggest;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.annals.DictionaryEditor;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.sql.dictionary.Dismissal;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a reviewer of a register's dictionary might do next. */
public final class DictionarySuggestions {
  private static final String MAP = "map";
  private static final String CODES_DIFFER = "; their codes differ";

  /** A suggestion as the API gives it. Its reason holds values only where codes shift. */
  private record Proposal(
      String kind,
      String uniname,
      @Nullable String other,
      String reason,
      @Nullable String command,
      boolean isSure,
      List<String> variables,
      List<String> labels)
      implements DictionaryEditor.Suggestion {}

  private final RegisterColumns register;
  private final ColumnMatcher matcher;
  private final List<Regrouping> regroupings;
  private final List<LabelAlignment> alignments;

  DictionarySuggestions(RegisterDictionary dictionary, DuckDbSession session) {
    register = new RegisterColumns(dictionary);
    ValueSampler.load(register.all(), session);
    matcher = new ColumnMatcher(register);
    regroupings = matcher.match();
    Set<String> changing = new HashSet<>();
    for (Regrouping regrouping : regroupings) {
      changing.add(regrouping.uniname());
      changing.addAll(regrouping.donors());
    }
    // Aligning a variable that gains or loses columns would make the order of the commands matter.
    alignments =
        undismissed(Dismissal.ALIGN)
            .filter(variable -> !changing.contains(variable.uniname()))
            .flatMap(variable -> LabelAlignment.of(register.of(variable)).stream())
            .toList();
  }

  /** Returns the sure suggestions, then the likely ones, and last the codes that shift. */
  public static List<DictionaryEditor.Suggestion> of(
      RegisterDictionary dictionary, DuckDbSession session, Path store) {
    DictionarySuggestions found = new DictionarySuggestions(dictionary, session);
    return Stream.of(
            found.regroupings.stream().map(one -> found.proposal(one, store)),
            found.alignments.stream().map(one -> found.proposal(one, store)),
            found.shifts())
        .<DictionaryEditor.Suggestion>flatMap(proposals -> proposals)
        .sorted(comparing(suggestion -> !suggestion.isSure()))
        .toList();
  }

  List<ColumnStrand> strands() {
    return matcher.strands();
  }

  List<Regrouping> regroupings() {
    return regroupings;
  }

  List<LabelAlignment> alignments() {
    return alignments;
  }

  /** Returns the dismissals of a variable's alignment and shifts, also of those not listed yet. */
  List<Dismissal> aboutCodes(Variable variable) {
    return Stream.concat(
            LabelAlignment.of(register.of(variable)).map(one -> Dismissal.ALIGN).stream(),
            shift(variable).map(Proposal::kind).stream())
        .map(kind -> new Dismissal(variable.uniname(), kind, "", YearSet.ALL))
        .toList();
  }

  /** The variables whose codes shift, other than those that would be split or aligned. */
  private Stream<DictionaryEditor.Suggestion> shifts() {
    Set<String> explained = new HashSet<>();
    alignments.forEach(one -> explained.add(one.variable().uniname()));
    strands().stream()
        .filter(s -> !s.keepsName())
        .forEach(s -> explained.add(s.variable().uniname()));
    return undismissed(Dismissal.RECODE)
        .filter(variable -> !explained.contains(variable.uniname()))
        .flatMap(variable -> shift(variable).stream());
  }

  private Optional<Proposal> shift(Variable variable) {
    List<MatchedColumn> columns = register.of(variable);
    // Where each year labels its codes, a new code is only a new answer.
    if (columns.stream()
        .allMatch(c -> ColumnCodeSimilarity.isTime(c) || ColumnCodeSimilarity.isLabelled(c))) {
      return Optional.empty();
    }
    List<String> shifts =
        CodeShifts.of(
                columns.stream()
                    .map(MatchedColumn::sample)
                    .filter(Objects::nonNull)
                    .map(sample -> new CodeCounts(sample.year(), sample.cells(), sample.codes()))
                    .toList())
            .stream()
            .map(CodeShifts.YearShift::text)
            .toList();
    String name = variable.uniname();
    String reason = "its codes shift in " + String.join("; ", shifts);
    return shifts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Proposal(
                Dismissal.RECODE, name, null, reason, null, false, List.of(name), labels(columns)));
  }

  private Stream<Variable> undismissed(String kind) {
    return register.dictionary().variables().stream()
        .filter(variable -> register.dismissed(kind, variable.uniname()).findAny().isEmpty());
  }

  private Proposal proposal(LabelAlignment alignment, Path store) {
    String name = alignment.variable().uniname();
    return new Proposal(
        Dismissal.ALIGN,
        name,
        null,
        alignment.reason(),
        command(Dismissal.ALIGN, store, name, List.of()),
        alignment.isSure(),
        List.of(name),
        labels(register.of(alignment.variable())));
  }

  private Proposal proposal(Regrouping regrouping, Path store) {
    String name = regrouping.uniname();
    List<String> donors = regrouping.donors();
    boolean isSplit = regrouping.isNew() && donors.size() == 1;
    return new Proposal(
        regrouping.isMerge() ? Dismissal.MERGE : isSplit ? Dismissal.SPLIT : MAP,
        name,
        donors.get(0),
        reason(regrouping),
        regrouping.isMerge()
            ? command(Dismissal.MERGE, store, name, donors)
            : command(MAP, store, name, references(regrouping.columns())),
        regrouping.isSure(),
        Stream.concat(Stream.of(name), donors.stream()).distinct().toList(),
        labels(regrouping.columns()));
  }

  private static String reason(Regrouping regrouping) {
    List<String> clauses = new ArrayList<>();
    List<ColumnStrand> strands =
        regrouping.group().strands().stream()
            .filter(strand -> strand.keepsName() || regrouping.moving().contains(strand))
            .sorted(comparing(regrouping.moving()::contains))
            .toList();
    if (!regrouping.group().reasons().isEmpty()) {
      clauses.add(String.join(", ", regrouping.group().reasons()));
      clauses.add(
          strands.stream()
              .map(strand -> MatchedColumn.years(strand.columns()).text())
              .collect(joining(" against ")));
    }
    regrouping.moving().stream()
        .map(ColumnStrand::doubt)
        .filter(Objects::nonNull)
        .forEach(doubt -> clauses.add(doubt.reason()));
    Map<MatchedColumn, ColumnStrand> origins = new HashMap<>();
    strands.forEach(strand -> strand.columns().forEach(column -> origins.put(column, strand)));
    boolean codesDiffer =
        !regrouping.isSure()
            && ColumnCodeSimilarity.firstDifference(regrouping.columns(), origins::get).isPresent();
    return String.join("; ", clauses) + (codesDiffer ? CODES_DIFFER : "");
  }

  private static List<String> references(List<MatchedColumn> columns) {
    return columns.stream().map(MatchedColumn::reference).toList();
  }

  private static List<String> labels(List<MatchedColumn> columns) {
    Map<String, String> byKey = new LinkedHashMap<>();
    columns.forEach(column -> byKey.putIfAbsent(column.label().key(), column.labelText()));
    byKey.remove("");
    return List.copyOf(byKey.values());
  }

  private String command(String verb, Path store, String uniname, List<String> rest) {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "dictionary", verb, store.toString(), register.dictionary().register(), uniname));
    arguments.addAll(rest);
    if (arguments.stream().anyMatch(argument -> argument.startsWith("-"))) {
      arguments.add(2, "--");
    }
    return ShellCommands.command(arguments);
  }
}
