package dev.annals.internal.harmonise.tables;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import dev.annals.AnnalsException;
import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A register's dictionary as it was at its last build. It is kept as JSON in the database, to tell
 * what was edited since, and under {@code .annals}, in case the database is lost.
 *
 * @param classes the uniclass of each uniname
 * @param years those of the parts
 * @param sourceRecodes the recodes that the sources gave, and so for labels
 */
public record BuildSnapshot(
    Choices choices,
    Map<String, String> classes,
    List<@Nullable Integer> years,
    List<Recode> sourceRecodes,
    List<ValueLabel> sourceLabels) {
  static final BuildSnapshot NOTHING = restoring(Choices.NONE);

  /** For a register that has not been built with these choices. */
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
      throw new AnnalsException("the saved dictionary is damaged", e);
    }
  }

  /** The choices in a register's backup, if it has one. */
  static Choices backup(StoreLayout layout, String register) {
    Path file = layout.choices(register);
    try {
      return Files.exists(file) ? parse(Files.readString(file)).choices() : Choices.NONE;
    } catch (IOException | AnnalsException e) {
      throw Phrases.about(file, e);
    }
  }

  /** Writes the backup, or removes it where the user has chosen nothing. */
  public void backUp(StoreLayout layout, String register) throws IOException {
    Path file = layout.choices(register);
    if (!choices.hasAny()) {
      DurableFiles.delete(file);
      return;
    }
    String json = PartProvenance.json(restoring(choices));
    if (!Files.exists(file) || !Files.readString(file).equals(json)) {
      DurableFiles.write(file, json);
    }
  }
}
