package dev.annals.internal.harmonise.edits;

import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.List;
import java.util.function.BiFunction;

/** An edit of one named register, which remembers how many invalid cells there were before it. */
public final class SingleRegisterEdit implements DictionaryEdit {
  private final String register;
  private final BiFunction<RegisterDictionary, SummaryBuilder, Choices> change;
  private final ChoicePlaces places;
  private long invalidBefore;

  public SingleRegisterEdit(
      String register,
      BiFunction<RegisterDictionary, SummaryBuilder, Choices> change,
      ChoicePlaces places) {
    this.register = register;
    this.change = change;
    this.places = places;
  }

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
  public ChoicePlaces places() {
    return places;
  }
}
