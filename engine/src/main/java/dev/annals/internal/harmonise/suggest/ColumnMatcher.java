package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the variables that a register's columns should make. It cuts each variable into strands,
 * joins the strands that are surely one, and then those that are likely to be.
 *
 * <p>No column is sent to two places, so the regroupings can be made in any order. A likely one
 * that would move what a sure one moves is left until that is made.
 */
final class ColumnMatcher {
  private final RegisterColumns register;
  private final NamesakeJudge judge;
  private final JoinRules rules;
  private final List<ColumnStrand> strands;
  private final Map<String, List<ColumnStrand>> strandsByVariable;
  private final Set<String> takenNames = new HashSet<>();

  /** The sure regrouping that each strand is part of, if any. */
  private final Map<ColumnStrand, Regrouping> sureOf = new HashMap<>();

  /** Takes columns whose samples are loaded. */
  ColumnMatcher(RegisterColumns register) {
    this.register = register;
    judge = new NamesakeJudge(register);
    rules = new JoinRules(register);
    strands = ColumnStrand.cutAll(register, judge);
    strandsByVariable = strands.stream().collect(groupingBy(s -> s.variable().uniname()));
    register.dictionary().choices().variables().forEach(v -> takenNames.add(fold(v.uniname())));
    register.dictionary().shown().forEach(v -> takenNames.add(fold(v.uniname())));
  }

  List<ColumnStrand> strands() {
    return strands;
  }

  /** Returns the sure regroupings, and then the likely ones. */
  List<Regrouping> match() {
    List<ColumnGroup> anchored =
        strands.stream()
            .collect(groupingBy(ColumnStrand::anchor, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(together -> new ColumnGroup(together, List.of()))
            .toList();
    List<ColumnGroup> sure = EqualTextJoiner.sure(anchored, rules);
    List<Regrouping> found = new ArrayList<>();
    for (ColumnGroup group : sure) {
      regroup(group, true).ifPresent(found::add);
    }
    found.forEach(one -> one.group().strands().forEach(strand -> sureOf.put(strand, one)));
    List<ColumnGroup> equal =
        EqualTextJoiner.likely(sure.stream().flatMap(ColumnMatcher::cutLikely).toList(), rules);
    for (ColumnGroup group : new SimilarGroupJoiner(equal, register, judge, rules).join()) {
      regroup(group, false).ifPresent(found::add);
    }
    return found;
  }

  private static Stream<ColumnGroup> cutLikely(ColumnGroup group) {
    List<ColumnStrand> anchors =
        group.strands().stream().filter(s -> s.anchor().equals(s)).toList();
    return anchors.size() == group.strands().size()
        ? Stream.of(group)
        : Stream.concat(
            Stream.of(new ColumnGroup(anchors, group.reasons())),
            group.strands().stream()
                .filter(strand -> !anchors.contains(strand))
                .map(strand -> new ColumnGroup(List.of(strand), List.of())));
  }

  private Optional<Regrouping> regroup(ColumnGroup whole, boolean isSure) {
    ColumnStrand leader = Collections.max(whole.strands(), precedence());
    List<ColumnStrand> moving = new ArrayList<>();
    List<ColumnStrand> members = new ArrayList<>();
    for (ColumnStrand strand : whole.strands()) {
      if (isPlaced(strand, leader, isSure)) {
        members.add(strand);
      } else if (isFreeToMove(strand)) {
        members.add(strand);
        moving.add(strand);
      }
    }
    if (moving.isEmpty() || !members.contains(leader)) {
      return Optional.empty();
    }
    ColumnGroup group = new ColumnGroup(members, whole.reasons());
    String name =
        sureHome(leader)
            .orElseGet(() -> leader.keepsName() ? leader.variable().uniname() : newName(leader));
    return Optional.of(new Regrouping(name, group, moving, isMerge(group), isSure));
  }

  /** Whether a strand is in the leader's variable, or a sure regrouping will put it there. */
  private boolean isPlaced(ColumnStrand strand, ColumnStrand leader, boolean isSure) {
    if (leader.keepsName() && leader.equals(isSure ? strand.anchor() : strand)) {
      return true;
    }
    return sureHome(leader).isPresent() && sureHome(leader).equals(sureHome(strand));
  }

  /** The variable that a sure regrouping gives a strand, unless a likely doubt takes it away. */
  private Optional<String> sureHome(ColumnStrand strand) {
    return Optional.ofNullable(sureOf.get(strand))
        .filter(sure -> strand.anchor().equals(strand))
        .map(Regrouping::uniname);
  }

  /** Whether no sure regrouping moves the strand, or moves others to it. */
  private boolean isFreeToMove(ColumnStrand strand) {
    Regrouping sure = sureOf.get(strand);
    return sure == null || (!strand.anchor().equals(strand) && !sure.moving().contains(strand));
  }

  private boolean isMerge(ColumnGroup group) {
    return group.strands().stream()
        .allMatch(s -> requireNonNull(strandsByVariable.get(s.variable().uniname())).size() == 1);
  }

  /** The greatest strand names its group: one that has a name, the user's before any other. */
  private Comparator<ColumnStrand> precedence() {
    return comparing(ColumnStrand::keepsName)
        .thenComparing(strand -> strand.keepsName() && rules.isChosen(strand.variable()))
        .thenComparing(strand -> strand.anchor().equals(strand))
        .thenComparing(sureOf::containsKey)
        .thenComparing(strand -> strand.keepsName() ? strand.columns().size() : 0)
        .thenComparing(strand -> strand.columns().get(0), MatchedColumn.OLDEST_FIRST.reversed());
  }

  private String newName(ColumnStrand first) {
    String stem =
        first.variable().uniname()
            + "_"
            + fold(MatchedColumn.years(first.columns().subList(0, 1)).text());
    String name = stem;
    for (int n = 2; !takenNames.add(fold(name)); n++) {
      name = stem + "_" + n;
    }
    return name;
  }
}
