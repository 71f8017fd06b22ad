package dev.annals.internal.use.export;

import dev.annals.AnnalsException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Keeps exports out of any store's own files. */
final class StoreFileGuard {
  private StoreFileGuard() {}

  static void refuse(Path path) {
    for (Path folder = StoreLayout.at(path).root();
        folder != null && folder.getParent() != null;
        folder = folder.getParent()) {
      StoreLayout store = new StoreLayout(folder.getParent());
      if (Files.isDirectory(store.state())
          && (folder.equals(store.database())
              || folder.equals(store.state())
              || isRegister(store, folder))) {
        throw new AnnalsException(
            path + " belongs to the store " + store.root() + ". Export to another place");
      }
    }
  }

  private static boolean isRegister(StoreLayout store, Path folder) {
    try {
      return store.partFiles(folder.getFileName().toString()).keySet().stream()
          .anyMatch(PartProvenance::isPart);
    } catch (IOException e) {
      throw Phrases.about(folder, e);
    }
  }
}
