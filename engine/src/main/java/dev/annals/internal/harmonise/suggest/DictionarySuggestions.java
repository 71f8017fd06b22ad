package dev.annals.internal.harmonise.suggest;

import dev.annals.DictionaryEditor;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a reviewer of a register's dictionary might do next. */
public final class DictionarySuggestions {
  private record One(
      String kind, String uniname, @Nullable String other, String reason, @Nullable String command)
      implements DictionaryEditor.Suggestion {}

  private DictionarySuggestions() {}

  public static List<DictionaryEditor.Suggestion> of(
      RegisterDictionary dictionary, DuckDbSession session, Path store) {
    Map<String, List<ValueSample>> values = ValueSample.of(dictionary, session);
    List<DictionaryEditor.Suggestion> suggestions = new ArrayList<>();
    for (RenameRanker.Pair pair : RenameRanker.find(dictionary, values)) {
      List<String> arguments =
          new ArrayList<>(
              List.of(
                  "dictionary",
                  "merge",
                  store.toString(),
                  dictionary.register(),
                  pair.keep().uniname(),
                  pair.drop().uniname()));
      if (arguments.stream().anyMatch(argument -> argument.startsWith("-"))) {
        arguments.add(2, "--");
      }
      suggestions.add(
          new One(
              "merge",
              pair.keep().uniname(),
              pair.drop().uniname(),
              pair.reason(),
              ShellCommands.command(arguments)));
    }
    for (Variable variable : dictionary.variables()) {
      StoredType.Family family = variable.uniclass().type().family();
      boolean mayBeCoded =
          family != StoredType.Family.DATE && family != StoredType.Family.TIMESTAMP;
      List<String> shifts =
          mayBeCoded
              ? CodeShifts.of(values.getOrDefault(variable.uniname(), List.of()))
              : List.of();
      if (!shifts.isEmpty()) {
        suggestions.add(
            new One(
                "recode",
                variable.uniname(),
                null,
                "its codes shift in " + String.join("; ", shifts),
                null));
      }
    }
    return suggestions;
  }
}
