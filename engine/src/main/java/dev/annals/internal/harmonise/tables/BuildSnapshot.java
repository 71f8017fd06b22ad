package dev.annals.internal.harmonise.tables;

import static dev.annals.internal.base.message.UserNotice.failure;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.annotations.JsonAdapter;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    try {
      BuildSnapshot built = new Gson().fromJson(json, BuildSnapshot.class);
      requireNonNull(built.choices().variables());
      return built;
    } catch (RuntimeException e) {
      throw new NoticeException(
          failure(
              "damaged-dictionary",
              "dictionary.built is damaged. Delete the database, and annals build restores it"),
          e);
    }
  }

  /** Returns the choices that the sources gave at the build. */
  Choices fromSources() {
    return Choices.NONE.with(Recode.class, sourceRecodes).with(ValueLabel.class, sourceLabels);
  }

  /** Writes the backup, or removes it where the user has chosen nothing. */
  public void backUp(StoreLayout layout, String register) throws IOException {
    Path file = layout.choices(register);
    if (!choices.hasAny()) {
      DurableFiles.delete(file);
      return;
    }
    String json = PartProvenance.json(restoring(choices));
    if (!Files.exists(file)
        || !Arrays.equals(Files.readAllBytes(file), json.getBytes(StandardCharsets.UTF_8))) {
      DurableFiles.write(file, json);
    }
  }
}
