package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Ranks the pairs of variables that never share a part by how much they look like one. */
final class RenameRanker {
  private static final double ALIKE = 0.6;
  private static final double NEARLY_THE_SAME = 0.7;
  private static final double SAME_VALUES = 0.8;
  private static final int PER_VARIABLE = 2;

  /** The one with more coverage is to be kept. */
  record Pair(Variable keep, Variable drop, double score, String reason) {}

  private record Candidate(
      Variable variable,
      BitSet parts,
      String name,
      Set<String> labelWords,
      List<ValueSample> values) {}

  private record Match(
      Candidate one, Candidate other, double name, double label, double values, boolean adjoins) {
    double score() {
      return 0.55 * Math.max(name, label)
          + 0.1 * Math.min(name, label)
          + 0.25 * values
          + (adjoins ? 0.1 : 0);
    }

    boolean isPlausible() {
      return name >= (values > 0 ? ALIKE : NEARLY_THE_SAME)
          || label >= ALIKE
          || (adjoins && values >= SAME_VALUES);
    }
  }

  private RenameRanker() {}

  static List<Pair> find(RegisterDictionary dictionary, Map<String, List<ValueSample>> values) {
    Map<String, Integer> positions = new HashMap<>();
    dictionary.parts().forEach(part -> positions.put(part.id(), positions.size()));
    List<Candidate> candidates =
        dictionary.variables().stream()
            .filter(v -> v.coverage() < 100)
            .map(v -> candidate(v, positions, values.getOrDefault(v.uniname(), List.of())))
            .toList();
    List<Match> matches = new ArrayList<>();
    for (int i = 0; i < candidates.size(); i++) {
      Candidate one = candidates.get(i);
      candidates.subList(i + 1, candidates.size()).stream()
          .filter(other -> !one.parts().intersects(other.parts()))
          .map(other -> match(one, other))
          .filter(Match::isPlausible)
          .sorted(comparing(Match::score).reversed())
          .limit(PER_VARIABLE)
          .forEach(matches::add);
    }
    return matches.stream()
        .sorted(comparing(Match::score).reversed())
        .map(RenameRanker::pair)
        .toList();
  }

  private static Candidate candidate(
      Variable variable, Map<String, Integer> positions, List<ValueSample> values) {
    BitSet parts = new BitSet();
    variable.occurrences().forEach(o -> parts.set(requireNonNull(positions.get(o.part().id()))));
    Set<String> words =
        Stream.of(fold(requireNonNullElse(variable.label(), "")).split("[^\\p{L}\\p{N}]+"))
            .filter(word -> !word.isEmpty())
            .collect(toSet());
    return new Candidate(
        variable, parts, fold(variable.uniname()).replaceAll("[^\\p{L}\\p{N}]", ""), words, values);
  }

  private static Match match(Candidate one, Candidate other) {
    boolean adjoins =
        one.parts().stream()
            .anyMatch(i -> other.parts().get(i + 1) || (i > 0 && other.parts().get(i - 1)));
    long sharedWords = one.labelWords().stream().filter(other.labelWords()::contains).count();
    double label =
        sharedWords == 0
            ? 0
            : 2.0 * sharedWords / (one.labelWords().size() + other.labelWords().size());
    return new Match(
        one,
        other,
        names(one.name(), other.name()),
        label,
        values(one.values(), other.values()),
        adjoins);
  }

  /** By the edits between them, or by one being the other cut short or added to. */
  private static double names(String one, String other) {
    int longer = Math.max(1, Math.max(one.length(), other.length()));
    int shorter = Math.min(one.length(), other.length());
    double within =
        shorter >= 3 && (one.contains(other) || other.contains(one))
            ? 0.5 + 0.5 * shorter / longer
            : 0;
    return Math.max(within, 1 - (double) NameComparison.distance(one, other) / longer);
  }

  /** Compares the two where one ends and the other begins. */
  private static double values(List<ValueSample> one, List<ValueSample> other) {
    if (one.isEmpty() || other.isEmpty()) {
      return 0;
    }
    boolean oneFirst = Part.YEAR_ORDER.compare(one.get(0).year(), other.get(0).year()) < 0;
    ValueSample start = (oneFirst ? other : one).get(0);
    ValueSample end = null;
    for (ValueSample earlier : oneFirst ? one : other) {
      end =
          end == null || Part.YEAR_ORDER.compare(earlier.year(), start.year()) < 0 ? earlier : end;
    }
    return start.likeness(requireNonNull(end));
  }

  private static Pair pair(Match match) {
    Variable one = match.one().variable();
    Variable other = match.other().variable();
    boolean keepOne =
        one.coverage() != other.coverage()
            ? one.coverage() > other.coverage()
            : match.one().name().length() >= match.other().name().length();
    List<String> reasons = new ArrayList<>();
    add(reasons, match.name() >= ALIKE, "similar names");
    add(reasons, match.label() >= ALIKE, "similar labels");
    add(reasons, match.values() >= ALIKE, "similar values");
    Variable keep = keepOne ? one : other;
    Variable drop = keepOne ? other : one;
    return new Pair(
        keep,
        drop,
        match.score(),
        String.join(", ", reasons) + "; " + years(keep) + " against " + years(drop));
  }

  private static void add(List<String> reasons, boolean holds, String reason) {
    if (holds) {
      reasons.add(reason);
    }
  }

  private static String years(Variable variable) {
    return YearSet.ALL.among(variable.years()).map(YearSet::text).orElse("no year");
  }
}
