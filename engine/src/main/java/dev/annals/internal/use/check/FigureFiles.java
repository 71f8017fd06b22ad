package dev.annals.internal.use.check;

import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The folder in which a store keeps the figures of one register. They hold cell values. */
public record FigureFiles(Path folder) {
  private static final String MEASUREMENTS = "measurements.json";

  /** The dictionary's measurements, for when another program holds the database that has them. */
  private record Measurements(Map<String, String> answers) {}

  public static FigureFiles of(StoreLayout layout, String register) {
    return new FigureFiles(layout.state().resolve("figures").resolve(register));
  }

  Path ofPortion(String id) {
    return folder.resolve(KeptFigures.digest(id) + ".json");
  }

  Map<String, String> measurements() {
    return read(folder.resolve(MEASUREMENTS), Measurements.class)
        .map(Measurements::answers)
        .orElse(Map.of());
  }

  void keepMeasurements(Map<String, String> answers) {
    if (!answers.equals(measurements())) {
      write(folder.resolve(MEASUREMENTS), new Measurements(answers));
    }
  }

  /** Deletes all but the figures of these parts, so that no value outlasts its rows. */
  public void keepOnly(List<StoredPart> parts) {
    List<File> kept =
        parts.stream().map(part -> ofPortion(part.provenance().id()).toFile()).toList();
    Stream.ofNullable(folder.toFile().listFiles())
        .flatMap(Stream::of)
        .filter(file -> !kept.contains(file))
        .forEach(File::delete);
  }

  static <T> Optional<T> read(Path file, Class<T> type) {
    try (Reader json = Files.newBufferedReader(file)) {
      return Optional.ofNullable(new Gson().fromJson(json, type));
    } catch (IOException | JsonParseException absentOrDamaged) {
      return Optional.empty();
    }
  }

  /** Writes a file whole or, as in a store that is read-only, not at all. */
  static void write(Path file, Object content) {
    Path draft = file.resolveSibling(UUID.randomUUID() + ".tmp");
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.writeString(draft, new Gson().toJson(content));
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException unwritable) {
      draft.toFile().delete();
    }
  }
}
