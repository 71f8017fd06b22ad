package dev.annals.internal.harmonise.tables;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.sql.dictionary.Choices;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.output.StringBuilderWriter;

/**
 * Stores choices as one JSON object, which has a list for each kind under its table's name. It
 * streams them, since a tree of the JSON would be ten times their size.
 */
final class ChoicesJson implements TypeAdapterFactory {
  private static final int LONG_LIST = 1000;

  private record WrittenList(List<?> items, String json) {}

  /**
   * The last long list of each kind. An edit writes it to the database, the history and the backup.
   */
  private static final Map<Class<?>, SoftReference<WrittenList>> LAST_WRITTEN =
      new ConcurrentHashMap<>();

  @Override
  @SuppressWarnings("unchecked") // It is only ever named on a field of the type Choices.
  public <T> TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
    return (TypeAdapter<T>) new Adapter(gson);
  }

  private static final class Adapter extends TypeAdapter<Choices> {
    private final Gson gson;

    Adapter(Gson gson) {
      this.gson = gson;
    }

    @Override
    public void write(JsonWriter out, Choices choices) throws IOException {
      out.beginObject();
      write(out.name("variables"), Choices.KnownVariable.class, choices.variables());
      out.name("ownOrder").value(choices.ownOrder());
      write(out.name("columns"), Choices.KnownColumn.class, choices.columns());
      for (ChoiceKind<?> kind : ChoiceKinds.ALL) {
        write(out.name(kind.table()), kind, choices);
      }
      out.endObject();
    }

    /** A kind without a list has no choices. A list of no known kind is refused, not dropped. */
    @Override
    public Choices read(JsonReader in) throws IOException {
      List<Choices.KnownVariable> variables = null;
      List<Choices.KnownColumn> columns = null;
      boolean ownOrder = false;
      Map<Class<?>, List<?>> lists = new HashMap<>();
      in.beginObject();
      while (in.hasNext()) {
        String name = in.nextName();
        switch (name) {
          case "variables" -> variables = list(in, Choices.KnownVariable.class);
          case "ownOrder" -> ownOrder = in.nextBoolean();
          case "columns" -> columns = list(in, Choices.KnownColumn.class);
          default -> lists.put(typeOf(name), list(in, typeOf(name)));
        }
      }
      in.endObject();
      lists.values().removeIf(List::isEmpty);
      return new Choices(requireNonNull(variables), ownOrder, requireNonNull(columns), lists);
    }

    private <T> void write(JsonWriter out, ChoiceKind<T> kind, Choices choices) throws IOException {
      write(out, kind.type(), choices.all(kind.type()));
    }

    private <T> void write(JsonWriter out, Class<T> type, List<T> items) throws IOException {
      if (items.size() < LONG_LIST) {
        writeEach(out, type, items);
        return;
      }
      SoftReference<WrittenList> kept = LAST_WRITTEN.get(type);
      WrittenList last = kept == null ? null : kept.get();
      if (last == null || !last.items().equals(items)) {
        StringBuilderWriter json = new StringBuilderWriter();
        writeEach(gson.newJsonWriter(json), type, items);
        last = new WrittenList(items, json.toString());
        LAST_WRITTEN.put(type, new SoftReference<>(last));
      }
      out.jsonValue(last.json());
    }

    private <T> void writeEach(JsonWriter out, Class<T> type, List<T> items) throws IOException {
      out.beginArray();
      if (!items.isEmpty()) {
        TypeAdapter<T> adapter = gson.getAdapter(type);
        for (T item : items) {
          adapter.write(out, item);
        }
      }
      out.endArray();
    }

    private <T> List<T> list(JsonReader in, Class<T> type) throws IOException {
      List<T> items = new ArrayList<>();
      in.beginArray();
      if (in.hasNext()) {
        TypeAdapter<T> adapter = gson.getAdapter(type);
        while (in.hasNext()) {
          items.add(adapter.read(in));
        }
      }
      in.endArray();
      return List.copyOf(items);
    }

    private static Class<?> typeOf(String table) {
      return ChoiceKinds.ALL.stream()
          .filter(kind -> kind.table().equals(table))
          .findAny()
          .orElseThrow(() -> new JsonParseException("unknown kind of choice: " + table))
          .type();
    }
  }
}
