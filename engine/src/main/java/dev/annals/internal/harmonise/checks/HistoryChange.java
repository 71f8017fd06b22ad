package dev.annals.internal.harmonise.checks;

import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.tables.EditHistory;
import dev.annals.internal.sql.dictionary.Choices;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;

/**
 * What a revision does to the list of edits that can be taken back.
 *
 * @param added the choices before each edit that changed something, oldest first
 * @param undone the step that the revision takes back, if any
 */
public record HistoryChange(List<Choices> added, OptionalLong undone) {
  /** Returns the change for a register that passed through these choices, in this order. */
  static HistoryChange through(List<Choices> states) {
    List<Choices> added = new ArrayList<>();
    for (int i = 1; i < states.size(); i++) {
      if (!areAlike(states.get(i - 1), states.get(i))) {
        added.add(states.get(i - 1));
      }
    }
    return new HistoryChange(added, OptionalLong.empty());
  }

  public void writeTo(EditHistory history) {
    undone.ifPresent(history::remove);
    added.forEach(history::add);
  }

  /** Whether the choices differ at most in an order that means nothing. */
  private static boolean areAlike(Choices one, Choices other) {
    return one.equals(other)
        || (one.variables().equals(other.variables())
            && new HashSet<>(one.columns()).equals(new HashSet<>(other.columns()))
            && ChoiceKinds.ALL.stream().allMatch(kind -> areAlike(kind, one, other)));
  }

  private static <T> boolean areAlike(ChoiceKind<T> kind, Choices one, Choices other) {
    List<T> first = one.all(kind.type());
    List<T> second = other.all(kind.type());
    return first.equals(second)
        || (!kind.isOrdered() && new HashSet<>(first).equals(new HashSet<>(second)));
  }
}
