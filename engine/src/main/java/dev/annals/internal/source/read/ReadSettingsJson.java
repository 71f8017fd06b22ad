package dev.annals.internal.source.read;

import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonSerializationContext;
import com.google.gson.JsonSerializer;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.Map;

/** The stored form of reading options: {@code {"skip":1,"typing":{"infer":"READR"}}}. */
final class ReadSettingsJson
    implements JsonSerializer<ReadSettings>, JsonDeserializer<ReadSettings> {
  private static final String CATALOGS = "catalogs";
  private static final String REVISION = "revision";
  private static final String TYPING = "typing";

  @Override
  public JsonElement serialize(ReadSettings settings, Type type, JsonSerializationContext gson) {
    JsonObject json = new JsonObject();
    JsonObject typing = new JsonObject();
    for (ReadSetting<?> setting : ReadSetting.all()) {
      JsonObject holder = setting.group.isTyping() ? typing : json;
      settings
          .get(setting)
          .ifPresent(value -> holder.add(setting.storedKey, gson.serialize(value)));
    }
    json.addProperty(CATALOGS, settings.catalogs());
    json.add(TYPING, settings.hasTyping() ? typing : null);
    json.addProperty(REVISION, settings.revision() == 0 ? null : settings.revision());
    return json;
  }

  @Override
  public ReadSettings deserialize(JsonElement stored, Type type, JsonDeserializationContext gson) {
    JsonObject json = stored.getAsJsonObject();
    JsonObject typing = json.has(TYPING) ? json.getAsJsonObject(TYPING) : new JsonObject();
    Map<ReadSetting<?>, Object> values = new HashMap<>();
    for (ReadSetting<?> setting : ReadSetting.all()) {
      JsonObject holder = setting.group.isTyping() ? typing : json;
      Object value = gson.deserialize(holder.get(setting.storedKey), setting.type);
      if (value != null) {
        values.put(setting, value);
      }
    }
    int revision = json.has(REVISION) ? json.get(REVISION).getAsInt() : 0;
    return new ReadSettings(values, gson.deserialize(json.get(CATALOGS), String.class), revision);
  }
}
