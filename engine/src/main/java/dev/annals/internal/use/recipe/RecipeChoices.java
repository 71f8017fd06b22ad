package dev.annals.internal.use.recipe;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.harmonise.kinds.VariableMoves;
import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A register's choices as a recipe gives them, fitted to the register's parts. */
final class RecipeChoices {
  private final RegisterRecipe recipe;
  private final boolean isOtherData;
  private final MistakeList mistakes = new MistakeList();
  private final List<String> unused = new ArrayList<>();
  private final List<ChoiceLists.Written> all = new ArrayList<>();
  private final List<ChoiceLists.Written> unchecked = new ArrayList<>();
  private final Choices mapping;
  private final RegisterDictionary drafted;
  private final IdleChoices idle;

  /**
   * Fits the choices.
   *
   * @param isOtherData whether sources that the recipe was made from are missing or differ. If so,
   *     a name that the register lacks is no mistake.
   */
  RecipeChoices(
      RegisterRecipe recipe,
      boolean isOtherData,
      List<Choices.KnownColumn> columns,
      RegisterDictionary current,
      DataProbe probe) {
    this.recipe = recipe;
    this.isOtherData = isOtherData;
    mapping = mapping(columns);
    drafted = RegisterDictionary.of(recipe.name(), current.parts(), with(recipe.choices()), probe);
    idle = new IdleChoices(drafted, probe);
    checkColumns();
    Stream.concat(recipe.variables().stream(), recipe.order().stream())
        .filter(row -> !row.idle() && !idle.has(row.variable().uniname()))
        .forEach(row -> lacks(row.place(), row.variable().uniname()));
    ChoiceKinds.ALL.forEach(this::fit);
  }

  /** Refuses the mistakes, and warns of the lines that other data leaves without effect. */
  void tell(Path file, SummaryBuilder summary) {
    mistakes.throwIfAny("the choices for " + recipe.name(), RecipeFile.UNCHANGED);
    if (!unused.isEmpty()) {
      summary.tell(
          warning(
                  "recipe-unused",
                  "these sources lack what some lines of " + file + " are about: ",
                  Phrases.some(unused.stream().distinct().toList()))
              .about(recipe.name()));
    }
  }

  Choices all() {
    return with(all);
  }

  /** The mapping, and the choices that are taken although they do not fit the data. */
  Choices unchecked() {
    return with(unchecked);
  }

  ChoicePlaces places() {
    return ChoiceLists.places(all);
  }

  /**
   * The variables that rows map columns to come first, so that those rows decide their spelling.
   */
  private Choices mapping(List<Choices.KnownColumn> columns) {
    Map<String, String> spellings = new HashMap<>();
    columns.forEach(
        column -> {
          String name = column.uniname();
          if (name != null) {
            spellings.merge(fold(name), name, (one, other) -> one.equals(fold(one)) ? other : one);
          }
        });
    Map<String, Choices.KnownVariable> variables = new LinkedHashMap<>();
    for (RegisterRecipe.VariableRow row :
        Stream.concat(recipe.order().stream(), recipe.variables().stream()).toList()) {
      Choices.KnownVariable own = row.variable();
      String name = spellings.getOrDefault(fold(own.uniname()), own.uniname());
      variables.put(fold(name), new Choices.KnownVariable(name, own.uniclass(), own.label()));
    }
    List<Choices.KnownColumn> spelled =
        columns.stream()
            .map(one -> one.uniname() == null ? one : one.in(spellings.get(fold(one.uniname()))))
            .toList();
    return new Choices(
        List.copyOf(variables.values()), !recipe.order().isEmpty(), spelled, Map.of());
  }

  private void checkColumns() {
    Set<String> present = ColumnRules.names(drafted.parts());
    Set<String> hiding = ColumnRules.hidingVariables(drafted);
    for (ColumnRules.Row row :
        recipe.columns().rows().stream().filter(one -> !one.idle()).toList()) {
      String uniname = Objects.toString(row.uniname(), "");
      if (drafted.isReserved(uniname)) {
        mistakes.add(row.place(), "the register has a column ", uniname, " of its own");

      } else if (!present.contains(fold(row.name())) && isOtherData) {
        unused.add(row.place());
      } else if (!present.contains(fold(row.name()))) {
        mistakes.add(
            row.place(),
            "no source has a column ",
            quoted(row.name()),
            "." + NameComparison.nearest(row.name(), present));
      } else if (!isOtherData && hiding.contains(idle.spelled(uniname))) {
        mistakes.add(row.place(), "two columns of ", uniname, " both have a value in some rows");
      }
    }
  }

  private <T> void fit(ChoiceKind<T> kind) {
    for (ChoiceLists.Written row : recipe.choices()) {
      if (kind.type().isInstance(row.choice())) {
        T choice = kind.type().cast(row.choice());
        choice =
            kind.follow(choice, name -> VariableMoves.Target.whole(idle.spelled(name)))
                .orElse(choice);
        ChoiceLists.Written fitted = new ChoiceLists.Written(choice, row.place(), row.idle());
        all.add(fitted);
        if (row.idle()) {
          unchecked.add(fitted);
        } else if (isOtherData && idle.isIdleForLackOfData(kind, choice)) {
          unchecked.add(fitted);
          unused.add(row.place());
        } else {
          idle.lacking(kind, choice).forEach(name -> lacks(row.place(), name));
        }
      }
    }
  }

  private void lacks(String place, String uniname) {
    if (isOtherData) {
      unused.add(place);
    } else {
      mistakes.unknownVariable(place, uniname, idle.uninames());
    }
  }

  private Choices with(List<ChoiceLists.Written> written) {
    return ChoiceKinds.collect(
        mapping,
        new ChoiceKinds.Lists() {
          @Override
          public <T> List<T> of(ChoiceKind<T> kind) {
            return ChoiceLists.choices(kind, written);
          }
        });
  }
}
