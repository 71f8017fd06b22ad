package dev.annals.internal.harmonise.tables;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.JsonArray;
import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.sql.dictionary.Choices;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stores choices as one JSON object, which has a list for each kind under its table's name. */
final class ChoicesJson implements JsonSerializer<Choices>, JsonDeserializer<Choices> {
  private record Mapping(
      List<Choices.KnownVariable> variables, boolean ownOrder, List<Choices.KnownColumn> columns) {}

  @Override
  public JsonElement serialize(Choices choices, Type type, JsonSerializationContext gson) {
    JsonObject json =
        gson.serialize(new Mapping(choices.variables(), choices.ownOrder(), choices.columns()))
            .getAsJsonObject();
    ChoiceKinds.ALL.forEach(
        kind -> json.add(kind.table(), gson.serialize(choices.all(kind.type()))));
    return json;
  }

  /** A kind without a list has no choices. A list of no known kind is refused, not dropped. */
  @Override
  public Choices deserialize(JsonElement json, Type type, JsonDeserializationContext gson) {
    Map<String, JsonElement> unread = new HashMap<>(json.getAsJsonObject().asMap());
    unread.keySet().removeAll(Set.of("variables", "ownOrder", "columns"));
    Map<Class<?>, List<?>> lists = new HashMap<>();
    for (ChoiceKind<?> kind : ChoiceKinds.ALL) {
      JsonElement list = requireNonNullElse(unread.remove(kind.table()), new JsonArray());
      Object[] choices = gson.deserialize(list, kind.type().arrayType());
      if (choices.length > 0) {
        lists.put(kind.type(), List.of(choices));
      }
    }
    if (!unread.isEmpty()) {
      throw new JsonParseException("unknown kinds of choice: " + unread.keySet());
    }
    Mapping mapping = gson.deserialize(json, Mapping.class);
    return new Choices(
        List.copyOf(mapping.variables()),
        mapping.ownOrder(),
        List.copyOf(mapping.columns()),
        lists);
  }
}
