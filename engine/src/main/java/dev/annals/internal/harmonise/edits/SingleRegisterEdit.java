package dev.annals.internal.harmonise.edits;

import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** An edit of the editor's own register. */
public final class SingleRegisterEdit implements DictionaryEdit {
  private final String register;
  private final BiFunction<RegisterDictionary, SummaryBuilder, Choices> change;
  private final UnaryOperator<String> variablePlaces;
  private final Function<Assignment, String> derivationPlaces;
  private long invalidBefore;

  public SingleRegisterEdit(
      String register,
      BiFunction<RegisterDictionary, SummaryBuilder, Choices> change,
      UnaryOperator<String> variablePlaces,
      Function<Assignment, String> derivationPlaces) {
    this.register = register;
    this.change = change;
    this.variablePlaces = variablePlaces;
    this.derivationPlaces = derivationPlaces;
  }

  /** The invalid cells of the dictionary that it was applied to. */
  public long invalidBefore() {
    return invalidBefore;
  }

  @Override
  public boolean concerns(String name, List<Part> parts) {
    return name.equals(register);
  }

  @Override
  public Choices apply(RegisterDictionary current, SummaryBuilder report) {
    invalidBefore = current.invalidCells();
    return change.apply(current, report);
  }

  @Override
  public String place(String uniname) {
    return variablePlaces.apply(uniname);
  }

  @Override
  public String place(Assignment derivation) {
    return derivationPlaces.apply(derivation);
  }
}
