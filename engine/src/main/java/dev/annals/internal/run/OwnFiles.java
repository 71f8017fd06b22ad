package dev.annals.internal.run;

import dev.annals.internal.harmonise.update.ClientFiles;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoreLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/** Recognises a store's own files, so that a store among its inputs is never read back in. */
final class OwnFiles implements Predicate<Path> {
  private final StoreLayout layout;
  private final boolean holdsAnInput;

  OwnFiles(StoreLayout layout, List<Path> inputs) {
    this.layout = layout;
    this.holdsAnInput =
        inputs.stream().anyMatch(input -> StoreLayout.at(input).root().startsWith(layout.root()));
  }

  @Override
  public boolean test(Path path) {
    if (!Files.isDirectory(layout.root())) {
      return false;
    }
    Path real = StoreLayout.at(path).root();
    if (!real.startsWith(layout.root())) {
      return false;
    }
    return !holdsAnInput
        || real.equals(layout.database())
        || ClientFiles.isScript(layout, real)
        || PartProvenance.isPart(real);
  }
}
