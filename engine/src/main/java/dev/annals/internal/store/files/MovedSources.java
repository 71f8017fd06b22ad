package dev.annals.internal.store.files;

import com.google.gson.reflect.TypeToken;
import java.io.IOException;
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
    StateFiles.read(file, new TypeToken<Map<String, SourceRecord.Location>>() {})
        .ifPresent(bySourceId::putAll);
  }

  public SourceRecord current(SourceRecord origin) {
    return origin.at(bySourceId.getOrDefault(origin.sourceId(), origin.location()));
  }

  public void put(SourceRecord origin) {
    changed |= !origin.location().equals(bySourceId.put(origin.id(), origin.location()));
  }

  public boolean hasChanged() {
    return changed;
  }

  public void save() throws IOException {
    if (changed) {
      StateFiles.write(file, bySourceId);
    }
  }
}
