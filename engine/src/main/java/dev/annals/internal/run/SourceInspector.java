package dev.annals.internal.run;

import static dev.annals.internal.base.message.UserNotice.warning;

import com.epam.parso.Column;
import dev.annals.Inspection;
import dev.annals.ReadOptions;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.discover.SourceOpener;
import dev.annals.internal.source.read.ColumnNames;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.typing.TypedReading;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists the columns of one source, without converting it. */
public final class SourceInspector {
  /** Beyond this size, an answer at once is worth more than one from every cell. */
  private static final long SURVEYED_BYTES = 1L << 30;

  private record Result(List<Column> columns, List<String> warnings) implements Inspection {}

  private record Described(
      String name,
      String className,
      @Nullable String label,
      Optional<Inspection.Explanation> explanation)
      implements Inspection.Column {}

  private SourceInspector() {}

  public static Inspection inspect(Path file, ReadOptions options, boolean explain) {
    FoundSource source = SourceFinder.one(file);
    return SourceOpener.at(
        source,
        options,
        (reading, settings, context) -> {
          if (explain) {
            TypedReading typed =
                reading instanceof TypedReading own
                    ? own
                    : new TypedReading(reading, settings, context);
            return describe(reading, settings, typed.explain(), true);
          }
          boolean surveyed = source.bytes() <= SURVEYED_BYTES;
          if (surveyed) {
            reading.survey();
          }
          return describe(reading, settings, List.of(), surveyed);
        });
  }

  private static Inspection describe(
      SourceReading reading,
      ReadSettings settings,
      List<Inspection.Explanation> explanations,
      boolean surveyed) {
    List<SourceColumn> read = reading.columns();
    ColumnNames names = ColumnNames.of(read, settings);
    List<Inspection.Column> columns = new ArrayList<>();
    for (SourceColumn column : read) {
      int index = columns.size();
      boolean empty = reading instanceof TypedReading typed && typed.callsEmpty(index);
      columns.add(
          new Described(
              names.names().get(index),
              empty ? "empty" : column.uniclass().text(),
              column.label(),
              explanations.isEmpty() ? Optional.empty() : Optional.of(explanations.get(index))));
    }
    List<String> warnings = new ArrayList<>();
    if (!surveyed) {
      warnings.add(
          "the file is large, so these classes come from its header or first rows. A build checks"
              + " every cell");
    }
    reading.warnings().forEach(warning -> warnings.add(warning.text()));
    names.warnings().forEach(warning -> warnings.add(warning.text()));
    return new Result(columns, warnings);
  }
}
