package dev.annals.internal.use.recipe;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.BuildOptions;
import dev.annals.Duplicates;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterKey;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a recipe says of one register. */
record RegisterRecipe(
    String name,
    String place,
    Optional<Duplicates> duplicates,
    Map<String, Object> reading,
    List<RecipeSource> sources,
    ColumnRules columns,
    List<VariableRow> variables,
    List<VariableRow> order,
    List<ChoiceLists.Written> choices) {

  /** A variable's name, with the class and label that its row gives it. */
  record VariableRow(Choices.KnownVariable variable, String place, boolean idle) {}

  /**
   * Reads a table under {@code [registers]}.
   *
   * @param shared the reading options of all registers
   * @param copies the digest of each lookup table, by its name in the recipe
   */
  static RegisterRecipe read(
      TomlValue table, Map<String, Object> shared, Map<String, String> copies) {
    List<String> keys =
        new ArrayList<>(
            List.of("duplicates", "reading", "sources", "columns", "variables", "order"));
    ChoiceKinds.ALL.forEach(kind -> keys.add(ChoiceLists.key(kind.table())));
    table.allowing(keys).checked(() -> BuildOptions.defaults().withRegister(table.key()));
    String name = table.key().toLowerCase(Locale.ROOT);
    Map<String, Object> reading = RecipeReading.read(table.get("reading"), shared);
    return new RegisterRecipe(
        name,
        table.place(),
        table.get("duplicates").constant(Duplicates.class),
        reading,
        table.get("sources").elements().stream()
            .map(row -> RecipeSource.read(row, name, reading))
            .toList(),
        new ColumnRules(table.get("columns")),
        variables(table.get("variables"), RegisterRecipe::variable),
        variables(table.get("order"), one -> new Choices.KnownVariable(one.text(), null, null)),
        ChoiceKinds.ALL.stream()
            .flatMap(kind -> ChoiceLists.read(kind, table, copies).stream())
            .toList());
  }

  /** For each variable of the key, the names that its column may have in a year. */
  List<List<String>> keyColumns(@Nullable Integer year) {
    return choices.stream()
        .flatMap(
            one ->
                one.choice() instanceof RegisterKey key ? key.uninames().stream() : Stream.empty())
        .map(uniname -> columns.namesOf(uniname, year))
        .toList();
  }

  private static List<VariableRow> variables(
      TomlValue list, Function<TomlValue, Choices.KnownVariable> reader) {
    Map<String, VariableRow> rows = new LinkedHashMap<>();
    for (TomlValue row : list.elements()) {
      VariableRow read =
          new VariableRow(reader.apply(row), row.place(), row.get(IdleChoices.KEY).isTrue());
      VariableRow earlier = rows.putIfAbsent(fold(read.variable().uniname()), read);
      if (earlier != null) {
        row.mistake(read.variable().uniname(), " is also in ", earlier.place());
      }
    }
    return List.copyOf(rows.values());
  }

  private static Choices.KnownVariable variable(TomlValue row) {
    row.allowing(List.of("uniname", "uniclass", "label", IdleChoices.KEY));
    TomlValue uniclass = row.get("uniclass");
    return new Choices.KnownVariable(
        row.get("uniname").requiredText(),
        uniclass.exists() ? row.mistakes().uniclass(uniclass.place(), uniclass.text()) : null,
        row.get("label").optionalText().orElse(null));
  }
}
