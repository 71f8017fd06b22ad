package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparingDouble;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Dismissal;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Warns where one variable seems to hold different things in different years. */
public final class MeaningWarnings {
  private static final int WORST = 3;
  private static final int LONGEST_LABEL = 80;

  /**
   * The values of plainly renumbered variables only rank the examples, so only this many are read.
   */
  private static final int RANKED_BY_VALUES = 200;

  private int renumbered;
  private final Map<Integer, Set<String>> codedByPart = new HashMap<>();
  private final RegisterColumns register;
  private final DuckDbSession session;
  private final Path store;

  public MeaningWarnings(RegisterDictionary dictionary, DuckDbSession session, Path store) {
    this.register = new RegisterColumns(dictionary);
    this.session = session;
    this.store = store;
  }

  /**
   * Returns a build's warnings. Labels are compared at every build, but numbers only where a part
   * is new, since that takes reading them.
   */
  public List<UserNotice> ofBuild(Predicate<Part> isNew) {
    ValueSampler.load(
        register.dictionary().variables().stream()
            .flatMap(variable -> worthSampling(register.of(variable), isNew)),
        session);
    List<NamesakeDoubt> doubts =
        ColumnStrand.cutAll(register, new NamesakeJudge(register)).stream()
            .map(ColumnStrand::doubt)
            .filter(Objects::nonNull)
            .sorted(comparingDouble(NamesakeDoubt::severity).reversed())
            .toList();
    return Stream.of(
            tell(
                doubts,
                NamesakeDoubt.Cause.LABELS,
                warning("unrelated-labels", "labels are unrelated from year to year in ")),
            tell(
                doubts,
                NamesakeDoubt.Cause.SCALE,
                warning("other-scale", "numbers are on another scale from year to year in ")),
            tell(
                doubts,
                NamesakeDoubt.Cause.SUCCESSOR,
                warning("numbers-moved", "another column carries on the numbers of ")))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Returns the warning of an edit that has put columns whose codes differ into one variable. */
  public static List<UserNotice> ofEdit(DictionaryRevision revision, DuckDbSession session) {
    RegisterDictionary before = revision.before();
    RegisterDictionary after = revision.after();
    Map<Choices.Place, String> origins = new HashMap<>();
    before
        .variables()
        .forEach(v -> v.occurrences().forEach(o -> origins.put(o.place(), v.uniname())));
    List<Variable> joined =
        after.variables().stream()
            .filter(
                v ->
                    v.occurrences().stream().map(o -> origins.get(o.place())).distinct().count()
                        > 1)
            .toList();
    if (joined.isEmpty()) {
      return List.of();
    }
    RegisterColumns register = new RegisterColumns(after);
    ValueSampler.load(joined.stream().flatMap(variable -> register.of(variable).stream()), session);
    List<String> cases =
        joined.stream()
            .map(register::of)
            .flatMap(
                columns ->
                    ColumnCodeSimilarity.firstDifference(
                        columns, c -> origins.get(c.occurrence().place()))
                        .stream())
            .map(MeaningWarnings::describe)
            .toList();
    return cases.isEmpty()
        ? List.of()
        : List.of(
            warning(
                    "merged-codes-differ",
                    "columns whose codes differ are now one variable, in which a value may mean"
                        + " different things until dictionary recode or align mends that: ",
                    Phrases.some(cases))
                .about(after.register()));
  }

  private static String describe(ColumnGroup.Seam seam) {
    return "%s (%s and %s)"
        .formatted(
            seam.later().variable().uniname(),
            seam.earlier().reference(),
            seam.later().reference());
  }

  /** Namesakes whose labels differ, and amounts that are new or lie next to new ones. */
  private Stream<MatchedColumn> worthSampling(List<MatchedColumn> columns, Predicate<Part> isNew) {
    Stream.Builder<MatchedColumn> worth = Stream.builder();
    Map<String, MatchedColumn> latest = new HashMap<>();
    boolean isDoubted = false;
    for (MatchedColumn column : columns) {
      MatchedColumn earlier = latest.get(column.foldedName());
      if (earlier == null || column.conversion() != null) {
        latest.put(column.foldedName(), column);
      }
      if (earlier != null && !isDoubted && NamesakeJudge.labelsDiffer(earlier, column)) {
        if (!isSurelyDoubted(earlier, column) || renumbered++ < RANKED_BY_VALUES) {
          return columns.stream();
        }
        isDoubted = true;
      }
      boolean meetsNew =
          earlier != null
              && (isNew.test(earlier.occurrence().part())
                  || isNew.test(column.occurrence().part()));
      if (earlier != null && meetsNew && mayHaveSpread(earlier) && mayHaveSpread(column)) {
        worth.add(earlier).add(column);
        NamesakeJudge.possibleSuccessors(earlier, column).forEach(worth);
      }
    }
    return worth.build();
  }

  /** A part's footer shows which columns have too few values to be amounts, without a scan. */
  private boolean mayHaveSpread(MatchedColumn column) {
    return column.mayBeAmounts()
        && !codedByPart
            .computeIfAbsent(column.partIndex(), index -> coded(column.occurrence().part()))
            .contains(column.occurrence().column().name());
  }

  private static Set<String> coded(Part part) {
    return ParquetFooter.of(part).columnsWithFewerValuesThan(NumberSpread.FEWEST_VALUES);
  }

  /** Whether the first change of a variable's label gives a warning, whatever the values are. */
  private boolean isSurelyDoubted(MatchedColumn earlier, MatchedColumn later) {
    return NamesakeJudge.isRenumbered(earlier, later)
        && register.dismissed(Dismissal.SPLIT, later.variable().uniname()).findAny().isEmpty();
  }

  private Optional<UserNotice> tell(
      List<NamesakeDoubt> doubts, NamesakeDoubt.Cause cause, UserNotice heading) {
    Map<String, NamesakeDoubt> worst = new LinkedHashMap<>();
    doubts.stream()
        .filter(doubt -> doubt.cause() == cause)
        .forEach(doubt -> worst.putIfAbsent(doubt.later().variable().uniname(), doubt));
    if (worst.isEmpty()) {
      return Optional.empty();
    }
    String name = register.dictionary().register();
    List<String> suggest = List.of("dictionary", "suggest", store.toString(), name);
    return Optional.of(
        warning(
                heading.kind(),
                heading.body(),
                Phrases.count(worst.size(), "variable"),
                worst.size() > WORST ? ". The worst: " : ": ",
                MarkedText.join(
                    "; ",
                    worst.values().stream().limit(WORST).map(MeaningWarnings::describe).toList()),
                ". To sort the columns by meaning, run " + ShellCommands.command(suggest),
                "; dictionary dismiss keeps a variable as it is")
            .about(name));
  }

  private static MarkedText describe(NamesakeDoubt doubt) {
    return MarkedText.of(
        doubt.later().variable().uniname(),
        doubt.cause() == NamesakeDoubt.Cause.LABELS ? " is " : " has a median of ",
        describe(doubt, doubt.earlier()),
        " and ",
        describe(doubt, doubt.later()));
  }

  private static MarkedText describe(NamesakeDoubt doubt, MatchedColumn column) {
    NumberSpread amounts = column.amounts();
    MarkedText what =
        doubt.cause() == NamesakeDoubt.Cause.LABELS || amounts == null
            ? quoted(Phrases.cut(column.labelText(), LONGEST_LABEL))
            : MarkedText.value(
                BigDecimal.valueOf(amounts.median())
                    .round(new MathContext(3))
                    .stripTrailingZeros()
                    .toPlainString());
    return MarkedText.of(what, MatchedColumn.years(List.of(column)).phrase());
  }
}
