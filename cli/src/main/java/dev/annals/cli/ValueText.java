package dev.annals.cli;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values as text, the same in every locale and time zone. */
final class ValueText {
  private ValueText() {}

  static String text(Object value) {
    if (value instanceof Double || value instanceof Float) {
      return number((Number) value);
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof LocalDateTime moment) {
      return moment.toLocalDate() + " " + text(moment.toLocalTime());
    }
    return value instanceof LocalTime time
        ? DateTimeFormatter.ISO_LOCAL_TIME.format(time)
        : value.toString();
  }

  /** One row as a JSON object. */
  static String json(List<String> names, List<@Nullable Object> values) {
    StringWriter text = new StringWriter();
    try (JsonWriter json = new JsonWriter(text)) {
      json.beginObject();
      for (int i = 0; i < names.size(); i++) {
        write(json.name(names.get(i)), values.get(i));
      }
      json.endObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonWriter json, @Nullable Object value) throws IOException {
    if (value instanceof List<?> items) {
      json.beginArray();
      for (Object item : items) {
        write(json, item);
      }
      json.endArray();
    } else if (value instanceof Map<?, ?> fields) {
      json.beginObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        write(json.name(String.valueOf(field.getKey())), field.getValue());
      }
      json.endObject();
    } else if (value instanceof Boolean
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      json.jsonValue(text(value));
    } else {
      json.value(value == null ? null : text(value));
    }
  }

  /** Without an exponent or a trailing ".0", unless it is very large or very small. */
  private static String number(Number number) {
    double size = Math.abs(number.doubleValue());
    boolean ordinary = size == 0 || (size >= 1e-6 && size < 1e21);
    return ordinary
        ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
        : number.toString();
  }
}
