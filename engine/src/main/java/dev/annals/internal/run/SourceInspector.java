package dev.annals.internal.run;

import static dev.annals.internal.base.message.UserNotice.warning;

import com.epam.parso.Column;
import dev.annals.Inspection;
import dev.annals.ReadOptions;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.discover.SourceOpener;
import dev.annals.internal.source.read.ColumnNames;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.typing.ExplainedColumn;
import dev.annals.internal.source.read.typing.TypedReading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of one source. */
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
        explain ? explaining(options) : options,
        (reading, settings, bench) ->
            describe(
                reading,
                settings,
                explain ? explain(reading, settings, bench) : survey(reading, source)));
  }

  /**
   * Any option of typing makes a text file's reader leave its cells to the rules, which can
   * explain.
   */
  private static ReadOptions explaining(ReadOptions options) {
    return options.withTyping(
        options.typing().withAutoFactor(options.typing().autoFactor().orElse(0)));
  }

  private record Findings(List<ExplainedColumn> explained, List<UserNotice> warnings) {}

  private static Findings explain(SourceReading reading, ReadSettings settings, ReadContext bench)
      throws IOException {
    return new Findings(
        (reading instanceof TypedReading typed ? typed : new TypedReading(reading, settings, bench))
            .explain(),
        List.of());
  }

  private static Findings survey(SourceReading reading, FoundSource source) throws IOException {
    if (source.bytes() > SURVEYED_BYTES) {
      return new Findings(
          List.of(),
          List.of(
              warning(
                  "not-surveyed",
                  "the file is large, so these classes come from its header or first rows. A build"
                      + " checks every cell")));
    }
    reading.survey();
    return new Findings(List.of(), List.of());
  }

  private static Inspection describe(
      SourceReading reading, ReadSettings settings, Findings findings) {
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
              findings.explained().isEmpty()
                  ? Optional.empty()
                  : Optional.of(findings.explained().get(index))));
    }
    return new Result(
        columns,
        Stream.of(findings.warnings(), reading.warnings(), names.warnings())
            .flatMap(List::stream)
            .map(UserNotice::text)
            .toList());
  }
}
