package dev.annals.internal.source.read.arrow;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What pandas says of a table under the footer's key "pandas". */
final class PandasMetadata {
  /** An index of which only the range is stored. Its name is that of pandas if it has none. */
  record RangeIndex(String name, boolean isNamed, long start, long stop, long step) {
    boolean fits(long rows) {
      return step != 0 && Math.max(0, -Math.floorDiv(start - stop, step)) == rows;
    }

    /** Whether it only counts the rows. */
    boolean isDefault() {
      return !isNamed && start == 0 && step == 1;
    }
  }

  final List<RangeIndex> ranges = new ArrayList<>();

  /** By column, such as period[M] and timedelta64[ns]. */
  final Map<String, String> types = new HashMap<>();

  final Map<String, String> zones = new HashMap<>();
  boolean hasAttributes;

  static PandasMetadata parse(String json) {
    PandasMetadata pandas = new PandasMetadata();
    JsonObject root = JsonParser.parseString(json).getAsJsonObject();
    for (JsonObject index : objects(root, "index_columns")) {
      if (text(index, "kind").equals("range")) {
        String name = text(index, "name");
        pandas.ranges.add(
            new RangeIndex(
                name.isEmpty() ? "__index_level_0__" : name,
                !name.isEmpty(),
                index.get("start").getAsLong(),
                index.get("stop").getAsLong(),
                index.get("step").getAsLong()));
      }
    }
    for (JsonObject column : objects(root, "columns")) {
      String name = text(column, column.has("field_name") ? "field_name" : "name");
      pandas.types.put(name, text(column, "numpy_type"));
      if (column.get("metadata") instanceof JsonObject metadata) {
        pandas.zones.put(name, text(metadata, "timezone"));
      }
    }
    pandas.hasAttributes = root.get("attributes") instanceof JsonObject all && !all.isEmpty();
    return pandas;
  }

  static String text(JsonObject object, String key) {
    return object.get(key) instanceof JsonPrimitive value ? value.getAsString() : "";
  }

  private static List<JsonObject> objects(JsonObject root, String key) {
    return root.get(key) instanceof JsonArray array
        ? array.asList().stream()
            .filter(JsonElement::isJsonObject)
            .map(JsonElement::getAsJsonObject)
            .toList()
        : List.of();
  }
}
