package dev.annals.internal.store.plan;

import com.google.gson.reflect.TypeToken;
import dev.annals.RemoveOptions;
import dev.annals.internal.store.files.StateFiles;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A removal as it was asked for, and the sources that it meant. The last one is kept in {@code
 * .annals/last-removal.json}, so that repeating it takes out no other source: once {@code
 * bef2019.csv} is gone, {@code fixed/bef2019.csv} has that very name as its {@code source_file}.
 *
 * @param source empty if the removal is not of one source
 * @param paths those of the sources that were chosen, or none until they are
 */
public record RemovalRecord(String register, String years, String source, List<String> paths) {
  public static RemovalRecord of(String register, RemoveOptions options) {
    return new RemovalRecord(
        register, options.years(), options.source().map(Path::toString).orElse(""), List.of());
  }

  public static Optional<RemovalRecord> last(StoreLayout layout) throws IOException {
    return StateFiles.read(file(layout), TypeToken.get(RemovalRecord.class));
  }

  public void save(StoreLayout layout) throws IOException {
    StateFiles.write(file(layout), this);
  }

  RemovalRecord meaning(List<String> chosen) {
    return new RemovalRecord(register, years, source, chosen);
  }

  private static Path file(StoreLayout layout) {
    return layout.state().resolve("last-removal.json");
  }
}
