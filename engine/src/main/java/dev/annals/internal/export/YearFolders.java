package dev.annals.internal.export;

import dev.annals.AnnalsException;
import dev.annals.internal.report.Words;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.Folders;
import dev.annals.internal.store.PartKey;
import dev.annals.internal.store.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A folder with a Parquet file for each year. Overwriting replaces its year folders, and no more.
 */
final class YearFolders {
  private final Path folder;
  private final List<Path> earlier;

  YearFolders(Path folder, boolean overwrite) {
    this.folder = folder.toAbsolutePath();
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new AnnalsException(
          folder + " is a file, and a name without an extension means a folder");
    }
    try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      List<Path> all = entries.toList();
      if (!all.isEmpty() && !overwrite) {
        throw Output.exists(folder);
      }
      earlier =
          all.stream()
              .filter(entry -> entry.getFileName().toString().startsWith(Part.YEAR + "="))
              .toList();
    } catch (IOException e) {
      throw Words.about(folder, e);
    }
  }

  void write(List<Optional<Integer>> years, BiConsumer<Optional<Integer>, Path> content) {
    StoreLayout drafts = new StoreLayout(folder.resolve(".annals-" + UUID.randomUUID()));
    try {
      try {
        Files.createDirectories(drafts.root());
        List<Path> written = new ArrayList<>();
        for (Optional<Integer> year : years) {
          Path file = drafts.part(new PartKey("", year.orElse(null)), true);
          written.add(Files.createDirectories(file.getParent()));
          content.accept(year, file);
        }
        for (Path old : earlier) {
          Folders.delete(old);
        }
        for (Path year : written) {
          Files.move(year, folder.resolve(year.getFileName()));
        }
      } finally {
        Folders.delete(drafts.root());
      }
    } catch (IOException e) {
      throw Words.about(folder, e);
    }
  }
}
