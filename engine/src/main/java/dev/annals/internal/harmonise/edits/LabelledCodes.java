package dev.annals.internal.harmonise.edits;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.DataQuestion;
import dev.annals.internal.sql.dictionary.LabelComparison;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.dictionary.YearSet;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** One variable's labelled codes in every year, and the one code that each label is to have. */
final class LabelledCodes {
  /** A labelled code of one year. {@code key} is the code whatever its spelling. */
  private record Use(@Nullable Integer year, String code, String key, String label) {}

  private final Variable variable;
  private final CodeRewriter rewriter;

  /** The uses of each distinct label, earliest first. */
  private final Map<String, List<Use>> meanings = new LinkedHashMap<>();

  private final Set<String> repeated = new HashSet<>();
  private final Set<String> keys = new TreeSet<>();
  private final Map<@Nullable Integer, Set<String>> keysByYear = new HashMap<>();
  private final List<DataQuestion> largest = new ArrayList<>();

  /** Which of the variable's labelled codes a year's cells hold without a label. */
  private final Map<DataQuestion, @Nullable Integer> unlabelled = new LinkedHashMap<>();

  LabelledCodes(Variable variable, CodeRewriter rewriter) {
    this.variable = variable;
    this.rewriter = rewriter;
    List<Use> uses = new ArrayList<>();
    variable.years().forEach(year -> uses.addAll(usesIn(year)));
    for (Use use : uses) {
      String label = LabelComparison.key(use.code(), use.label());
      // A label that two codes of one year share does not say which is which in another year.
      String meaning = repeated.contains(label) ? label + '\0' + use.key() : label;
      meanings.computeIfAbsent(meaning, key -> new ArrayList<>()).add(use);
      keys.add(use.key());
      keysByYear.computeIfAbsent(use.year(), year -> new HashSet<>()).add(use.key());
    }
    if (disagrees()) {
      variable.occurrences().forEach(this::ask);
    }
  }

  String uniname() {
    return variable.uniname();
  }

  boolean isEmpty() {
    return meanings.isEmpty();
  }

  boolean repeatsLabels() {
    return !repeated.isEmpty();
  }

  /** Whether some label has two codes, or some code two labels. */
  boolean disagrees() {
    return keys.size() != meanings.size()
        || meanings.values().stream()
            .anyMatch(uses -> uses.stream().anyMatch(use -> !use.key().equals(uses.get(0).key())));
  }

  boolean hasUnlabelledYears() {
    return variable.occurrences().stream()
        .anyMatch(o -> !o.column().empty() && !keysByYear.containsKey(o.part().year()));
  }

  Stream<DataQuestion> questions() {
    return Stream.concat(largest.stream(), unlabelled.keySet().stream());
  }

  /** Hands each year's new codes and labels to the rewriter. */
  void align(DataProbe.Answers answers) {
    Map<@Nullable Integer, Map<String, @Nullable String>> moves = new HashMap<>();
    Map<@Nullable Integer, Map<String, String>> labels = new LinkedHashMap<>();
    for (Map.Entry<String, String> chosen : chooseCodes(answers).entrySet()) {
      List<Use> uses = requireNonNull(meanings.get(chosen.getKey()));
      for (Use use : uses) {
        boolean stays = use.key().equals(CodeRewriter.codeKey(variable, chosen.getValue()));
        String code = stays ? use.code() : spelled(chosen.getValue(), use.year());
        if (!stays) {
          moves.computeIfAbsent(use.year(), year -> new LinkedHashMap<>()).put(use.code(), code);
        }
        labels.computeIfAbsent(use.year(), this::otherLabels).put(code, uses.get(0).label());
      }
    }
    labels.forEach(
        (year, wanted) ->
            rewriter.rewrite(variable, year, moves.getOrDefault(year, Map.of()), wanted));
  }

  private List<Use> usesIn(@Nullable Integer year) {
    List<Use> uses = new ArrayList<>();
    Map<String, String> keyByLabel = new HashMap<>();
    Set<String> seen = new HashSet<>();
    rewriter
        .labels(variable, year)
        .forEach(
            (code, label) -> {
              String key = CodeRewriter.codeKey(variable, code);
              if (variable.canHold(code) && seen.add(key)) {
                uses.add(new Use(year, code, key, label));
                if (keyByLabel.put(LabelComparison.key(code, label), key) != null) {
                  repeated.add(LabelComparison.key(code, label));
                }
              }
            });
    return uses;
  }

  /** Returns the labels that no cell can have, such as those of Stata's .a, which stay. */
  private Map<String, String> otherLabels(@Nullable Integer year) {
    Map<String, String> labels = rewriter.labels(variable, year);
    labels.keySet().removeIf(variable::canHold);
    return labels;
  }

  private void ask(VariableOccurrence column) {
    Field<?> number = column.cell().as(PlainClass.NUMERIC);
    largest.add(column.ask(expr("max({0}) filter (isfinite({0}))", number)));
    Set<String> own = keysByYear.getOrDefault(column.part().year(), keys);
    List<String> foreign = keys.stream().filter(key -> !own.contains(key)).toList();
    if (!foreign.isEmpty()) {
      unlabelled.put(column.whichOf(foreign, variable.holdsNumbers()), column.part().year());
    }
  }

  /**
   * Returns each label's code. It is the earliest, unless an earlier label has that, or a year that
   * would move to it holds it without a label, as an age of 98 beside a refusal coded 998.
   */
  private Map<String, String> chooseCodes(DataProbe.Answers answers) {
    Map<@Nullable Integer, Set<String>> held = new HashMap<>();
    unlabelled.forEach(
        (question, year) ->
            answers.texts(question).stream()
                .map(code -> CodeRewriter.codeKey(variable, code))
                .forEach(held.computeIfAbsent(year, key -> new HashSet<>())::add));
    BigDecimal last = largestCode(answers);
    Set<String> taken = new HashSet<>();
    Map<String, String> codes = new LinkedHashMap<>();
    for (Map.Entry<String, List<Use>> meaning : meanings.entrySet()) {
      Use first = meaning.getValue().get(0);
      boolean collides =
          meaning.getValue().stream()
              .anyMatch(use -> held.getOrDefault(use.year(), Set.of()).contains(first.key()));
      String code = first.code();
      if (collides || !taken.add(first.key())) {
        boolean isNumber = Recode.number(code).isPresent();
        last = isNumber ? last.add(BigDecimal.ONE) : last;
        code = isNumber ? last.toPlainString() : newText(first, taken);
      }
      codes.put(meaning.getKey(), code);
    }
    return codes;
  }

  private BigDecimal largestCode(DataProbe.Answers answers) {
    return Stream.concat(keys.stream(), largest.stream().map(answers::text))
        .flatMap(code -> Recode.number(code).stream())
        .reduce(BigDecimal.ZERO, BigDecimal::max)
        .setScale(0, RoundingMode.FLOOR);
  }

  private String newText(Use use, Set<String> taken) {
    String code = use.code() + "_" + requireNonNullElse(use.year(), YearSet.UNDATED);
    while (keys.contains(code) || !taken.add(code)) {
      code += "_";
    }
    return code;
  }

  /** Spells a code as the year's column does: padded in text, and plainly among numbers. */
  private String spelled(String code, @Nullable Integer year) {
    String key = CodeRewriter.codeKey(variable, code);
    boolean isText =
        variable.occurrencesIn(year).stream().anyMatch(o -> !o.column().type().isNumber());
    return isText && variable.uniclass() instanceof Uniclass.Code padded
        ? "0".repeat(Math.max(0, padded.width() - key.length())) + key
        : key;
  }
}
