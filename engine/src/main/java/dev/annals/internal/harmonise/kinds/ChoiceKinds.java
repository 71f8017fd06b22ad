package dev.annals.internal.harmonise.kinds;

import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import java.util.List;

/** The kinds of choice that a dictionary holds beside its variables and their columns. */
public final class ChoiceKinds {
  public static final ChoiceKind<Assignment> DERIVATIONS = new DerivationKind();

  /** Every kind, in the order of the sheets and of the lines that say what an edit changed. */
  public static final List<ChoiceKind<?>> ALL =
      List.of(
          new RecodeKind(),
          new LabelKind(),
          new LookupKind(),
          DERIVATIONS,
          new KeyKind(),
          new LinkKind(),
          new RuleKind(),
          new AcceptedKind(),
          new DismissalKind());

  private ChoiceKinds() {}

  /** Returns the choices with the list of every kind replaced by what {@code lists} gives. */
  public static Choices collect(Choices choices, Lists lists) {
    Choices collected = choices;
    for (ChoiceKind<?> kind : ALL) {
      collected = with(collected, kind, lists);
    }
    return collected;
  }

  private static <T> Choices with(Choices choices, ChoiceKind<T> kind, Lists lists) {
    return choices.with(kind.type(), lists.of(kind));
  }

  /** Gives the choices of any kind. Implement it with a reference to a generic method. */
  @FunctionalInterface
  public interface Lists {
    <T> List<T> of(ChoiceKind<T> kind);
  }
}
