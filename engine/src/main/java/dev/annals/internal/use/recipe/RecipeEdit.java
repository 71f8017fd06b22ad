package dev.annals.internal.use.recipe;

import static dev.annals.internal.base.message.MarkedText.value;
import static java.util.Objects.requireNonNull;

import dev.annals.UninameCase;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.checks.ReplacingEdit;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.sql.defined.TableDefinition;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each register of a recipe the recipe's choices, in place of its own. */
final class RecipeEdit implements ReplacingEdit {
  private final RecipeFile recipe;
  private final List<RecipeSearch.Match> matches;
  private final SourceDifferences differences;
  private @Nullable RecipeChoices latest;

  RecipeEdit(RecipeFile recipe, List<RecipeSearch.Match> matches, SourceDifferences differences) {
    this.recipe = recipe;
    this.matches = matches;
    this.differences = differences;
  }

  @Override
  public boolean concerns(String register, List<Part> parts) {
    return recipe.registers().containsKey(register);
  }

  @Override
  public Choices apply(RegisterDictionary current, DataProbe probe, SummaryBuilder summary) {
    RegisterRecipe own = requireNonNull(recipe.registers().get(current.register()));
    Set<@Nullable Integer> newYears = new HashSet<>();
    if (!own.sources().isEmpty()) {
      newYears.addAll(years(own.name(), false));
      newYears.removeAll(years(own.name(), true));
    }
    latest =
        new RecipeChoices(
            own,
            differences.isOtherData(own.name()),
            own.columns().columns(current.parts(), newYears::contains).stream()
                .map(this::spelled)
                .toList(),
            current,
            probe);
    latest.tell(recipe.file(), summary);
    return latest.all();
  }

  @Override
  public Choices unchecked() {
    return requireNonNull(latest).unchecked();
  }

  @Override
  public ChoicePlaces places() {
    return requireNonNull(latest).places();
  }

  @Override
  public List<TableDefinition> definitions(List<TableDefinition> stored) {
    Map<String, TableDefinition> all = new LinkedHashMap<>();
    Stream.concat(stored.stream(), recipe.tables().stream().map(RecipeTable::definition))
        .forEach(one -> all.put(one.name(), one));
    return List.copyOf(all.values());
  }

  /** On other data a table that does not work is kept, and the update warns of it. */
  @Override
  public void checkTables(Map<String, String> faults) {
    if (recipe.registers().keySet().stream().anyMatch(differences::isOtherData)) {
      return;
    }
    MistakeList mistakes = new MistakeList();
    for (RecipeTable table : recipe.tables()) {
      String name = table.definition().name();
      String fault = faults.get(name);
      if (fault != null && !table.idle()) {
        mistakes.add(table.place(), name, " cannot be defined: ", value(fault));
      }
    }
    mistakes.throwIfAny("the defined tables", RecipeFile.UNCHANGED);
  }

  private Choices.KnownColumn spelled(Choices.KnownColumn column) {
    String uniname = column.uniname();
    return uniname != null && recipe.uninames() == UninameCase.LOWER
        ? column.in(uniname.toLowerCase(Locale.ROOT))
        : column;
  }

  private Set<@Nullable Integer> years(String register, boolean listed) {
    Set<@Nullable Integer> years = new HashSet<>();
    matches.stream()
        .filter(
            one -> one.source().register().equals(register) && one.listed().isPresent() == listed)
        .forEach(one -> years.add(one.source().year()));
    return years;
  }
}
