package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.harmonise.edits.CodeAlignment;
import dev.annals.internal.harmonise.edits.ColumnMapping;
import dev.annals.internal.harmonise.edits.VariablePatterns;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Dismissal;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.ScanningProbe;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The edits that act on suggestions. Each returns the choices after it. */
public final class SuggestionEdits {
  /** Returns the choices after an edit that reads samples of the parts. */
  @FunctionalInterface
  public interface SamplingChange {
    Choices apply(RegisterDictionary current, DuckDbSession session, SummaryBuilder summary);
  }

  private SuggestionEdits() {}

  /** Makes every sure suggestion. */
  public static Choices applySure(
      RegisterDictionary current, DuckDbSession session, SummaryBuilder summary) {
    DataProbe probe = new ScanningProbe(session, Map.of());
    DictionarySuggestions found = new DictionarySuggestions(current, session);
    List<Variable> toAlign =
        found.alignments().stream()
            .filter(LabelAlignment::isSure)
            .map(LabelAlignment::variable)
            .toList();
    RegisterDictionary aligned =
        toAlign.isEmpty()
            ? current
            : RegisterDictionary.of(
                current.register(),
                current.parts(),
                CodeAlignment.align(current, toAlign, probe, summary),
                probe);
    Map<String, List<Choices.Place>> groups = new LinkedHashMap<>();
    found.regroupings().stream()
        .filter(Regrouping::isSure)
        .forEach(
            one ->
                groups.put(
                    one.uniname(),
                    one.columns().stream().map(column -> column.occurrence().place()).toList()));
    return groups.isEmpty() ? aligned.choices() : ColumnMapping.map(aligned, groups, summary);
  }

  /** Dismisses that two variables are one. */
  public static Choices keepApart(RegisterDictionary current, String uniname, String other) {
    Dismissal pair =
        apart(
            VariablePatterns.named(current, uniname).uniname(),
            VariablePatterns.named(current, other).uniname());
    return adding(current.choices(), List.of(pair));
  }

  /** Dismisses what is suggested about a variable, or about one that a suggestion would make. */
  public static Choices dismiss(RegisterDictionary current, DuckDbSession session, String uniname) {
    DictionarySuggestions found = new DictionarySuggestions(current, session);
    Predicate<String> isNamed = name -> fold(name).equals(fold(uniname));
    List<Dismissal> dismissed = new ArrayList<>();
    found.regroupings().forEach(one -> dismissed.addAll(of(one, isNamed)));
    found.strands().stream()
        .filter(strand -> !strand.keepsName() && isNamed.test(strand.variable().uniname()))
        .forEach(strand -> dismissed.add(staying(strand)));
    current.variable(uniname).ifPresent(variable -> dismissed.addAll(found.aboutCodes(variable)));
    if (dismissed.isEmpty()) {
      throw refusal(
          "nothing is suggested about " + VariablePatterns.named(current, uniname).uniname());
    }
    return adding(current.choices(), dismissed);
  }

  /**
   * Adds the dismissals that keep columns where the user has just put them on purpose.
   *
   * @param edited the choices after a map or a merge into the variable
   * @param named the columns that the edit named one by one
   */
  public static Choices settle(
      RegisterDictionary current,
      Choices edited,
      String uniname,
      List<Choices.Place> named,
      DuckDbSession session) {
    List<Choices.KnownColumn> own =
        edited.columns().stream()
            .filter(
                column -> column.uniname() != null && fold(column.uniname()).equals(fold(uniname)))
            .toList();
    if (own.stream().map(column -> fold(column.name())).distinct().count() == own.size()) {
      return edited;
    }
    RegisterColumns register = new RegisterColumns(current);
    List<MatchedColumn> columns =
        own.stream()
            .flatMap(column -> register.at(column.place()).stream())
            .sorted(MatchedColumn.OLDEST_FIRST)
            .toList();
    ValueSampler.load(columns.stream(), session);
    List<MatchedColumn> doubted =
        ColumnStrand.cut(columns, new NamesakeJudge(register), column -> false).stream()
            .filter(strand -> isOnPurpose(strand.doubt(), named))
            .flatMap(strand -> strand.columns().stream())
            .toList();
    String name = requireNonNull(own.get(0).uniname());
    return doubted.isEmpty()
        ? edited
        : adding(
            edited,
            List.of(new Dismissal(name, Dismissal.SPLIT, "", MatchedColumn.years(doubted))));
  }

  private static boolean isOnPurpose(@Nullable NamesakeDoubt doubt, List<Choices.Place> named) {
    return doubt != null
        && (named.contains(doubt.later().occurrence().place())
            || !doubt.earlier().variable().uniname().equals(doubt.later().variable().uniname()));
  }

  /** A named variable is parted from the others of its group. A new one is not made at all. */
  private static List<Dismissal> of(Regrouping regrouping, Predicate<String> isNamed) {
    List<String> variables =
        regrouping.group().strands().stream().map(s -> s.variable().uniname()).distinct().toList();
    boolean isWhole = isNamed.test(regrouping.uniname());
    List<Dismissal> dismissed = new ArrayList<>();
    for (int i = 0; i < variables.size(); i++) {
      for (String other : variables.subList(i + 1, variables.size())) {
        if ((isWhole && regrouping.isNew())
            || isNamed.test(variables.get(i))
            || isNamed.test(other)) {
          dismissed.add(apart(variables.get(i), other));
        }
      }
    }
    if (isWhole && regrouping.isNew()) {
      regrouping.moving().forEach(strand -> dismissed.add(staying(strand)));
    }
    return dismissed;
  }

  private static Dismissal apart(String one, String other) {
    if (one.equals(other)) {
      throw refusal("name one variable, or two different ones");
    }
    return new Dismissal(one, Dismissal.MERGE, other, YearSet.ALL);
  }

  private static Dismissal staying(ColumnStrand strand) {
    return new Dismissal(
        strand.variable().uniname(), Dismissal.SPLIT, "", MatchedColumn.years(strand.columns()));
  }

  private static Choices adding(Choices choices, List<Dismissal> more) {
    return choices.with(
        Dismissal.class,
        Stream.concat(choices.all(Dismissal.class).stream(), more.stream()).distinct().toList());
  }

  private static NoticeException refusal(String text) {
    return new NoticeException(UserNotice.failure("nothing-to-dismiss", text));
  }
}
