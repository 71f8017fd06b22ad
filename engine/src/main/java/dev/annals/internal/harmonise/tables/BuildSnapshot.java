package dev.annals.internal.harmonise.tables;

import static dev.annals.internal.base.message.UserNotice.failure;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.annotations.JsonAdapter;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.store.files.SharingJsonReader;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.output.StringBuilderWriter;
import org.jspecify.annotations.Nullable;

/**
 * A register's dictionary as it was at its last build. It is kept as JSON in the database, to tell
 * what was edited since, and under {@code .annals}, in case the database is lost.
 *
 * @param classes the uniclass of each uniname
 * @param years the years of the parts
 * @param sourceRecodes the recodes that the sources gave
 * @param sourceLabels the value labels that the sources gave
 */
public record BuildSnapshot(
    @JsonAdapter(ChoicesJson.class) Choices choices,
    Map<String, String> classes,
    List<@Nullable Integer> years,
    List<Recode> sourceRecodes,
    List<ValueLabel> sourceLabels) {
  static final BuildSnapshot NOTHING = restoring(Choices.NONE);

  private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

  /** Returns the snapshot of a register that has these choices and has not been built. */
  static BuildSnapshot restoring(Choices choices) {
    return new BuildSnapshot(choices, Map.of(), List.of(), List.of(), List.of());
  }

  public static BuildSnapshot of(RegisterDictionary dictionary) {
    Map<String, String> classes = new LinkedHashMap<>();
    dictionary
        .variables()
        .forEach(variable -> classes.put(variable.uniname(), variable.uniclass().text()));
    return new BuildSnapshot(
        dictionary.choices(),
        classes,
        dictionary.parts().stream().<@Nullable Integer>map(Part::year).toList(),
        dictionary.sourceRecodes().given(),
        dictionary.sourceLabels().given());
  }

  static BuildSnapshot parse(String json) {
    return parse(new StringReader(json));
  }

  static BuildSnapshot parse(Reader json) {
    try {
      JsonReader reader = new SharingJsonReader(json);
      BuildSnapshot built = JSON.fromJson(reader, BuildSnapshot.class);
      if (reader.peek() != JsonToken.END_DOCUMENT) {
        throw new JsonParseException("text follows the choices");
      }
      requireNonNull(built.choices().variables());
      return built;
    } catch (IOException | RuntimeException e) {
      throw new NoticeException(
          failure(
              "damaged-dictionary",
              "dictionary.built is damaged. Delete the database, and annals build restores it"),
          e);
    }
  }

  String json() {
    // Unlike a StringWriter, it takes no lock for each of millions of short writes.
    StringBuilderWriter json = new StringBuilderWriter();
    JSON.toJson(this, json);
    return json.toString();
  }

  /** Returns the choices that the sources gave at the build. */
  Choices fromSources() {
    Map<Class<?>, List<?>> lists =
        new HashMap<>(Map.of(Recode.class, sourceRecodes, ValueLabel.class, sourceLabels));
    lists.values().removeIf(List::isEmpty);
    return new Choices(List.of(), false, List.of(), lists);
  }

  /** Whether the table of a kind has rows, and the same for both. */
  boolean hasSameRows(ChoiceKind<?> kind, BuildSnapshot other) {
    List<?> own = choices.all(kind.type());
    List<?> given = fromSources().all(kind.type());
    return !(own.isEmpty() && given.isEmpty())
        && own.equals(other.choices.all(kind.type()))
        && given.equals(other.fromSources().all(kind.type()));
  }

  /** Writes the backup, or removes it where the user has chosen nothing. */
  public void backUp(StoreLayout layout, String register) throws IOException {
    Path file = layout.choices(register);
    if (!choices.hasAny()) {
      DurableFiles.delete(file);
      return;
    }
    String json = restoring(choices).json();
    byte[] bytes = json.getBytes(StandardCharsets.UTF_8);
    if (!Files.exists(file)
        || Files.size(file) != bytes.length
        || !Arrays.equals(Files.readAllBytes(file), bytes)) {
      DurableFiles.write(file, json);
    }
  }
}
