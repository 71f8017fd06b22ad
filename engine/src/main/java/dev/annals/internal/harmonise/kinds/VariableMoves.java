package dev.annals.internal.harmonise.kinds;

import dev.annals.internal.sql.dictionary.YearSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says what an edit makes of each variable, so that the choices about it can follow it. */
@FunctionalInterface
public interface VariableMoves {
  /** Returns the variable that a name now stands for, or nothing if it was deleted. */
  Optional<Target> targetOf(String uniname);

  /** Returns where single columns of a variable went, each target with the years that it took. */
  default List<Target> departuresFrom(String uniname) {
    return List.of();
  }

  /**
   * The variable that another has become.
   *
   * @param mergedYears the years that the other had, if it was merged into this one
   */
  record Target(String uniname, @Nullable List<@Nullable Integer> mergedYears) {
    /** A variable that stays whole, under this name. */
    public static Optional<Target> whole(String uniname) {
      return Optional.of(new Target(uniname, null));
    }

    /** Whether this is the variable of that name, with all its years. */
    boolean isAllOf(String name) {
      return mergedYears == null && uniname.equals(name);
    }

    /** Returns the years for which a choice about the other variable still holds, if any. */
    Optional<YearSet> narrow(YearSet years) {
      return mergedYears == null ? Optional.of(years) : years.among(mergedYears);
    }
  }

  /** Returns the choices of one kind, each about its variable as that is called now. */
  default <T> List<T> follow(ChoiceKind<T> kind, List<T> choices) {
    List<T> followed = new ArrayList<>(choices.size());
    choices.forEach(choice -> followed.addAll(kind.followColumns(choice, this)));
    return Collections.unmodifiableList(followed);
  }
}
