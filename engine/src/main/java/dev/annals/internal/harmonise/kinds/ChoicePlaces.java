package dev.annals.internal.harmonise.kinds;

import java.util.Optional;

/** Says where an edit wrote each thing, so that a mistake can name its line, cell or table. */
public interface ChoicePlaces {
  ChoicePlaces UNKNOWN = new ChoicePlaces() {};

  default String place(String uniname) {
    return uniname;
  }

  /** Returns where this very object was written. An equal choice may stand in another place. */
  default Optional<String> place(ChoiceKind<?> kind, Object choice) {
    return Optional.empty();
  }
}
