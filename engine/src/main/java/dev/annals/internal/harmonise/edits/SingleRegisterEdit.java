package dev.annals.internal.harmonise.edits;

import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.List;
import java.util.function.BiFunction;

/** An edit of one named register, which remembers how many invalid cells there were before it. */
public final class SingleRegisterEdit implements DictionaryEdit {
  /** Returns the choices after an edit that looks at the data. */
  @FunctionalInterface
  public interface Change {
    Choices apply(RegisterDictionary current, DataProbe probe, SummaryBuilder summary);
  }

  private final String register;
  private final Change change;
  private final ChoicePlaces places;
  private long invalidBefore;

  public SingleRegisterEdit(
      String register,
      BiFunction<RegisterDictionary, SummaryBuilder, Choices> change,
      ChoicePlaces places) {
    this(register, (current, probe, summary) -> change.apply(current, summary), places);
  }

  public SingleRegisterEdit(String register, Change change) {
    this(register, change, ChoicePlaces.UNKNOWN);
  }

  public SingleRegisterEdit(String register, Change change, ChoicePlaces places) {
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
  public Choices apply(RegisterDictionary current, DataProbe probe, SummaryBuilder summary) {
    invalidBefore = current.invalidCells();
    return change.apply(current, probe, summary);
  }

  @Override
  public ChoicePlaces places() {
    return places;
  }
}
