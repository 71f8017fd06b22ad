package dev.annals.internal.harmonise.notices;

import static dev.annals.internal.base.message.MarkedText.value;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.stream.Collectors.toSet;

import dev.annals.Summary;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.checks.DictionaryRevision;
import dev.annals.internal.harmonise.tables.BuildSnapshot;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ClassProposal;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.ReadAsClass;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueRule;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Tells what is new in a register's dictionary, and what needs a look. */
public final class DictionaryNotices {
  private record Result(
      String name,
      List<Integer> years,
      long rows,
      long undatedRows,
      int variables,
      long invalidCells)
      implements Summary.RegisterResult {}

  private final RegisterDictionary dictionary;
  private final BuildSnapshot built;
  private final SummaryBuilder summary;

  private DictionaryNotices(
      RegisterDictionary dictionary, BuildSnapshot built, SummaryBuilder summary) {
    this.dictionary = dictionary;
    this.built = built;
    this.summary = summary;
  }

  /** First what the data has changed since the last build, then what the edits do. */
  public static void tell(
      DictionaryRevision revision, BuildSnapshot built, SummaryBuilder summary) {
    RegisterDictionary after = revision.after();
    List<Integer> years = after.parts().stream().map(Part::year).filter(Objects::nonNull).toList();
    summary.register(
        new Result(
            after.register(),
            years,
            after.rows(),
            after.parts().stream().filter(part -> part.year() == null).mapToLong(Part::rows).sum(),
            after.variables().size(),
            after.invalidCells()));
    if (!built.years().isEmpty()) {
      new DictionaryNotices(revision.before(), built, summary).tellOfData();
    }
    revision.tell(summary);
    DictionaryNotices notices = new DictionaryNotices(after, built, summary);
    notices.tellOfClasses();
    new DerivationNotices(revision, built, summary).tell();
    LookupNotices.tell(after, summary);
    notices.tellOfCodes();
  }

  private void tellOfData() {
    list(
        note("new-variables", "new variables: "),
        v -> !built.classes().containsKey(v.uniname()),
        Variable::uniname);
    list(
        warning("class-changed-by-data", "the data changed the class of "),
        v -> built.classes().containsKey(v.uniname()) && isNewlyProposed(v),
        v ->
            "%s from %s to %s"
                .formatted(v.uniname(), built.classes().get(v.uniname()), v.uniclass().text()));
    List<Part> parts = dictionary.parts();
    for (int i = 1; i < parts.size(); i++) {
      Integer previous = parts.get(i - 1).year();
      Integer year = parts.get(i).year();
      if (year != null && !built.years().contains(year)) {
        list(
            note("variables-gone-in-year", "gone in " + year + ": "),
            v -> v.years().contains(previous) && !v.years().contains(year),
            Variable::uniname);
      }
    }
    Set<String> present = dictionary.variables().stream().map(Variable::uniname).collect(toSet());
    say(
        warning("variables-gone", "no longer in any part: "),
        built.classes().keySet().stream().filter(uniname -> !present.contains(uniname)).toList());
  }

  private void tellOfClasses() {
    list(
        note("codes-padded", "padded with zeros in every year, so compare with '05' and not '5': "),
        v -> isNewlyProposed(v) && v.uniclass() instanceof Uniclass.Code,
        v -> v.uniname() + " " + v.uniclass().text());
    list(
        warning(
            "kept-as-character",
            "kept as character, since no other class holds all their values; where a year had"
                + " numbers or dates they are spelled plainly, 1.50 as 1.5: "),
        v ->
            isNewlyProposed(v)
                && v.uniclass() == PlainClass.CHARACTER
                && v.intents().noneMatch(ReadAsClass::lasts)
                && !isTextInAllYears(v),
        v -> v.uniname() + " (" + votes(v) + ")");
    list(
        note(
            "mixed-floats",
            "32-bit floats in some years only, where 0.1 is 0.10000000149; round before you"
                + " compare: "),
        v -> mixesFloats(v) && !built.years().containsAll(v.years()),
        Variable::uniname);
    list(
        warning(
            "factor-without-levels",
            "plain text, since a factor needs from 1 to ",
            Phrases.count(Uniclass.Factor.MAX_LEVELS, "value") + ": "),
        v -> v.uniclass().equals(new Uniclass.Factor(List.of())),
        Variable::uniname);
    list(
        warning(
            "commonest-type-changed",
            "another type has become the commonest, and the class stays until dictionary set"
                + " --class changes it: "),
        v -> overtaking(v).isPresent(),
        v ->
            "%s is %s but most of its cells are %s"
                .formatted(v.uniname(), v.uniclass().text(), overtaking(v).orElseThrow().text()));
    say(
        warning(
            "invalid-cells",
            Phrases.count(dictionary.invalidCells(), "invalid cell"),
            ", NULL in the register and listed in invalid." + dictionary.register() + ": "),
        counts(ColumnConversion::invalidCells));
    say(
        warning(
            "merged-columns-overlap",
            "merged columns both have a value in some rows, where only the first is in the"
                + " register: "),
        counts(ColumnConversion::hidden));
  }

  private void tellOfCodes() {
    Set<Recode> told = new HashSet<>(built.sourceRecodes());
    Set<Recode> inForce =
        told.containsAll(dictionary.sourceRecodes().given())
            ? Set.of()
            : new HashSet<>(dictionary.recodes());
    List<String> missing =
        dictionary.sourceRecodes().given().stream()
            .filter(recode -> !told.contains(recode) && inForce.contains(recode))
            .map(recode -> code(recode) + recode.years().phrase())
            .toList();
    sayValues(
        note(
            "declared-missing-codes",
            "codes that the sources declare missing are recoded to missing; delete a recode to keep"
                + " its code: "),
        missing);
    ValueLabelNotices.thatDiffer(dictionary, built).ifPresent(summary::tell);
  }

  private static String code(ValueRule<?> rule) {
    return rule.uniname() + " \"" + rule.value() + '"';
  }

  /** Returns the commonest type of a variable's cells, if it is not that of its proposed class. */
  private static Optional<CellType> overtaking(Variable variable) {
    Map<String, Long> cells = ReadAsClass.cells(variable.intents());
    CellType commonest = CellType.commonest(cells);
    long own = cells.getOrDefault(CellType.of(variable.uniclass()).text(), 0L);
    return !variable.isChosen() && cells.getOrDefault(commonest.text(), 0L) > own
        ? Optional.of(commonest)
        : Optional.empty();
  }

  private List<String> counts(ToLongFunction<ColumnConversion> cells) {
    Map<String, Long> sums = new LinkedHashMap<>();
    dictionary.conversions().stream()
        .filter(c -> cells.applyAsLong(c) > 0)
        .forEach(c -> sums.merge(c.variable().uniname(), cells.applyAsLong(c), Long::sum));
    return sums.entrySet().stream()
        .map(one -> one.getKey() + " (" + Phrases.number(one.getValue()) + ")")
        .toList();
  }

  private void list(
      UserNotice heading, Predicate<Variable> which, Function<Variable, String> item) {
    say(heading, dictionary.variables().stream().filter(which).map(item).toList());
  }

  /** Tells a heading and the names that it introduces, if there are any. */
  private void say(UserNotice heading, List<String> names) {
    if (!names.isEmpty()) {
      tell(heading, String.join(", ", names));
    }
  }

  /** Tells a heading and the first few items, which hold codes or labels, if there are any. */
  private void sayValues(UserNotice heading, List<String> items) {
    if (!items.isEmpty()) {
      tell(heading, value(Phrases.some(items)));
    }
  }

  private void tell(UserNotice heading, Object items) {
    summary.tell(
        new UserNotice(
            heading.level(),
            heading.kind(),
            dictionary.register(),
            MarkedText.of(heading.body(), items),
            List.of()));
  }

  private boolean isNewlyProposed(Variable variable) {
    return !variable.isChosen()
        && !variable.uniclass().text().equals(built.classes().get(variable.uniname()));
  }

  private static boolean mixesFloats(Variable variable) {
    return variable.uniclass() == PlainClass.NUMERIC
        && variable.occurrences().stream()
            .filter(o -> !o.column().empty())
            .map(o -> o.column().type().name())
            .collect(toSet())
            .containsAll(List.of("FLOAT", "DOUBLE"));
  }

  /** A binary column that another year has as text is text, and nothing is spelled anew. */
  private static boolean isTextInAllYears(Variable variable) {
    return new ClassProposal(variable.occurrences())
        .votes().stream()
            .filter(vote -> !vote.equals("BLOB"))
            .toList()
            .equals(List.of(PlainClass.CHARACTER.text()));
  }

  private static String votes(Variable variable) {
    return String.join(", ", new ClassProposal(variable.occurrences()).votes());
  }
}
