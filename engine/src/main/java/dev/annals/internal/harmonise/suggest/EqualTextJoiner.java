package dev.annals.internal.harmonise.suggest;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Joins the groups that have the same label, or the same name, once each in their parts. */
final class EqualTextJoiner {
  private final JoinRules rules;
  private final boolean onlySure;
  private final Map<ColumnStrand, ColumnGroup> groupOf = new LinkedHashMap<>();

  private EqualTextJoiner(List<ColumnGroup> groups, JoinRules rules, boolean onlySure) {
    this.rules = rules;
    this.onlySure = onlySure;
    groups.forEach(this::put);
  }

  /** Joins only those whose codes agree. */
  static List<ColumnGroup> sure(List<ColumnGroup> groups, JoinRules rules) {
    return new EqualTextJoiner(groups, rules, true).join();
  }

  static List<ColumnGroup> likely(List<ColumnGroup> groups, JoinRules rules) {
    return new EqualTextJoiner(groups, rules, false).join();
  }

  private List<ColumnGroup> join() {
    alike(c -> c.part().labelled(c.label()).size() == 1 ? c.label() : TextWords.NONE)
        .forEach(strands -> joinAll(strands, GroupLink.LABELS));
    alike(c -> c.part().named(c.name()).size() == 1 ? c.name() : TextWords.NONE)
        .forEach(strands -> joinAll(strands, GroupLink.NAMES));
    return groupOf.values().stream().distinct().toList();
  }

  /** Returns the strands of each text that several have, oldest first. */
  private List<List<ColumnStrand>> alike(Function<MatchedColumn, TextWords> text) {
    Map<String, Set<ColumnStrand>> byKey = new LinkedHashMap<>();
    for (ColumnStrand strand : groupOf.keySet()) {
      if (!onlySure || strand.anchor().equals(strand)) {
        strand.columns().stream()
            .map(text)
            .filter(words -> !words.isEmpty())
            .forEach(w -> byKey.computeIfAbsent(w.key(), k -> new LinkedHashSet<>()).add(strand));
      }
    }
    Comparator<ColumnStrand> age = comparing(s -> s.columns().get(0), MatchedColumn.OLDEST_FIRST);
    return byKey.values().stream()
        .filter(strands -> strands.size() > 1)
        .map(strands -> strands.stream().sorted(age).toList())
        .toList();
  }

  private void joinAll(List<ColumnStrand> strands, String reason) {
    List<ColumnStrand> leaders = new ArrayList<>();
    for (ColumnStrand strand : strands) {
      ColumnGroup own = group(strand);
      Optional<ColumnGroup> home =
          leaders.stream().map(this::group).filter(g -> fits(g, own, reason)).findFirst();
      home.ifPresentOrElse(
          group -> put(group.join(own, reasons(group, own, reason))), () -> leaders.add(strand));
    }
  }

  private boolean fits(ColumnGroup one, ColumnGroup other, String reason) {
    if (!rules.allow(one, other)) {
      return false;
    }
    // Where both have labels, an equal name is left to be weighed against them.
    if (reason.equals(GroupLink.NAMES)
        && !one.labelled().isEmpty()
        && !other.labelled().isEmpty()) {
      return false;
    }
    return !onlySure
        || (!rules.disturbChoice(one, other)
            && one.seams(other).stream().noneMatch(ColumnGroup.Seam::codesDiffer));
  }

  private static List<String> reasons(ColumnGroup one, ColumnGroup other, String reason) {
    if (one.reasons().contains(GroupLink.VALUES)) {
      return List.of(reason);
    }
    ColumnGroup.Seam seam = one.seams(other).get(0);
    return ColumnCodeSimilarity.likeness(seam.earlier(), seam.later()).orElse(0) >= GroupLink.ALIKE
        ? List.of(reason, GroupLink.VALUES)
        : List.of(reason);
  }

  private ColumnGroup group(ColumnStrand strand) {
    return requireNonNull(groupOf.get(strand));
  }

  private void put(ColumnGroup group) {
    group.strands().forEach(strand -> groupOf.put(strand, group));
  }
}
