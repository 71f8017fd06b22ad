package dev.annals.internal.run;

import dev.annals.AnnalsException;
import dev.annals.Inspection;
import dev.annals.ReadOptions;
import dev.annals.internal.formats.Formats;
import dev.annals.internal.read.ColumnNames;
import dev.annals.internal.read.ReadSettings;
import dev.annals.internal.read.Reading;
import dev.annals.internal.read.SourceColumn;
import dev.annals.internal.read.Workbench;
import dev.annals.internal.report.BadInput;
import dev.annals.internal.report.Words;
import dev.annals.internal.store.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of one source. */
public final class Inspector {
  /** Beyond this size, an answer at once is worth more than one from every cell. */
  private static final long SURVEYED_BYTES = 1L << 30;

  private record Result(List<Column> columns, List<String> warnings) implements Inspection {}

  private record Described(String name, String className, @Nullable String label)
      implements Inspection.Column {}

  private Inspector() {}

  public static Inspection inspect(Path file, ReadOptions options) {
    try {
      if (Files.readAttributes(file, BasicFileAttributes.class).isDirectory()) {
        throw new BadInput(
            "this is a folder. Name one file, or see the folder's files with annals list");
      }
      // Only its owner can open this folder. It is used for text that has to be recoded.
      Path scratch = Files.createTempDirectory("annals");
      try (Workbench bench = new Workbench(scratch)) {
        return inspect(file, ReadSettings.DEFAULT.with(options, file), bench);
      } finally {
        Folders.delete(scratch);
      }
    } catch (IOException | AnnalsException e) {
      throw Words.about(file, e);
    }
  }

  private static Inspection inspect(Path file, ReadSettings settings, Workbench bench)
      throws IOException {
    try (Reading reading = Formats.require(file).open(file, settings, bench)) {
      List<String> warnings = new ArrayList<>();
      if (Files.size(file) <= SURVEYED_BYTES) {
        reading.survey();
      } else {
        warnings.add(
            "the file is large, so these classes come from its header or first rows. A build checks"
                + " every cell");
      }
      ColumnNames names = ColumnNames.of(reading.columns(), settings);
      List<Inspection.Column> columns = new ArrayList<>();
      for (SourceColumn column : reading.columns()) {
        columns.add(
            new Described(
                names.names().get(columns.size()),
                column.type().uniclass().text(),
                column.label()));
      }
      warnings.addAll(reading.warnings());
      warnings.addAll(names.warnings());
      return new Result(columns, warnings);
    }
  }
}
