package dev.annals.internal.store.files;

import com.google.gson.reflect.TypeToken;
import java.io.IOException;
import java.util.Set;

/**
 * A publication that has begun, as {@code .annals/publishing.json} records it. From the moment that
 * the file exists the change counts as made, and whoever changes the store next finishes it.
 *
 * @param incoming the parts that replace or join the published ones, unless they have already
 * @param removed the parts that go
 * @param unneededCopies the ids of the sources whose whole copies only the outgoing parts needed
 */
record PublishJournal(Set<PartKey> incoming, Set<PartKey> removed, Set<String> unneededCopies) {
  static PublishJournal read(StoreLayout layout) throws IOException {
    return StateFiles.read(layout.journal(), TypeToken.get(PublishJournal.class))
        .orElse(new PublishJournal(Set.of(), Set.of(), Set.of()));
  }
}
