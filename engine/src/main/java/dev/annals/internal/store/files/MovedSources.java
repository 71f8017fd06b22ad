package dev.annals.internal.store.files;

import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import dev.annals.AnnalsException;
import dev.annals.internal.base.io.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where sources were last seen, if that is not where their part's footer says. It spares rewriting
 * the parts when a folder of sources moves. Without it, moved sources are found again by
 * fingerprint.
 */
public final class MovedSources {
  private final Path file;
  private final Map<String, SourceRecord.Location> bySourceId = new TreeMap<>();
  private boolean changed;

  public MovedSources(StoreLayout layout) throws IOException {
    file = layout.state().resolve("relocations.json");
    if (Files.exists(file)) {
      try {
        bySourceId.putAll(
            new Gson()
                .fromJson(
                    Files.readString(file),
                    new TypeToken<Map<String, SourceRecord.Location>>() {}));
      } catch (RuntimeException e) {
        throw new AnnalsException(
            file + " is damaged. Delete it: it holds nothing that cannot be found again", e);
      }
    }
  }

  public SourceRecord current(SourceRecord origin) {
    return origin.at(bySourceId.getOrDefault(origin.id(), origin.location()));
  }

  public void put(SourceRecord origin) {
    changed |= !origin.location().equals(bySourceId.put(origin.id(), origin.location()));
  }

  public boolean hasChanged() {
    return changed;
  }

  public void save() throws IOException {
    if (changed) {
      Path draft =
          Files.writeString(
              file.resolveSibling("relocations.tmp"), PartProvenance.json(bySourceId));
      DurableFiles.move(draft, file);
    }
  }
}
