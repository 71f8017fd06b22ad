package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNullElse;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.ReadOptions;
import dev.annals.TypingOptions;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.ExcludePatterns;
import dev.annals.internal.base.io.RegisterNames;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A plan that a dry run printed and the user edited: a table of sources, each with its register and
 * year, and perhaps its period and sheet.
 */
public final class PlanFile {
  private static final List<String> COLUMNS = List.of("source", "register", "year");

  private static final String PERIOD = "period";
  private static final String SHEET = "sheet";

  /** A dry run prints this column too. It tells the user, and asks for nothing. */
  private static final String STATUS = "status";

  /** A row. Its period is null if the plan has no such column, and empty for no period. */
  private record Line(
      Path source, String register, @Nullable Integer year, @Nullable String period, String sheet) {
    Path absolute() {
      return source.toAbsolutePath().normalize();
    }

    SourcePlacement place(SourcePlacement named) {
      String given = period == null ? named.period() : period.isEmpty() ? null : period;
      SourcePlacement place = named.at(year, given);
      return new SourcePlacement(register, year, given, place.delivery(), place.keys());
    }
  }

  private PlanFile() {}

  /**
   * The plan's sources in the order of its rows, which is their order of delivery. The plan is read
   * as any source is, so a spreadsheet may have saved it.
   */
  public static List<FoundSource> sources(
      Path plan,
      BuildOptions options,
      Predicate<Path> isOutput,
      PlacingMemory memory,
      SummaryBuilder summary) {
    List<Line> lines = read(plan, options, summary);
    Map<Path, FoundSource> files = new LinkedHashMap<>();
    SourceFinder.files(
            lines.stream().map(Line::source).distinct().toList(), options, isOutput, summary)
        .forEach(file -> files.put(file.path().toAbsolutePath().normalize(), file));
    SheetSources sheets =
        new SheetSources(options, memory, new ExcludePatterns(List.of()), summary);
    List<Line> kept = new ArrayList<>();
    List<FoundSource> found = new ArrayList<>();
    for (Line line : lines) {
      FoundSource file = files.get(line.absolute());
      try {
        if (file != null) {
          found.add(once(sheets.planned(file, line.sheet()), found));
          kept.add(line);
        }
      } catch (IOException | UnreadableSource e) {
        summary.fail(line.source(), e);
      }
    }
    lines.forEach(line -> files.remove(line.absolute()));
    for (FoundSource unnamed : files.values()) {
      summary.fail(
          unnamed.path(),
          failure(
              "plan-names-folder",
              "the plan names its folder or archive. Give each source a line of its own"));
    }
    Iterator<Line> line = kept.iterator();
    List<FoundSource> sources = new ArrayList<>();
    for (FoundSource source :
        new SourcePlacer(options, memory, new SummaryBuilder()).place(found)) {
      sources.add(source.placed(line.next().place(source.placement())));
    }
    Path itself = plan.toAbsolutePath().normalize();
    LeftOutSources.remember(
        sources,
        folders ->
            SourceFinder.files(
                folders,
                BuildOptions.defaults(),
                isOutput.or(path -> path.toAbsolutePath().normalize().equals(itself)),
                new SummaryBuilder()),
        memory);
    return sources;
  }

  /** Two rows can name one sheet in different ways, such as by name and by number. */
  private static FoundSource once(FoundSource source, List<FoundSource> earlier) {
    if (source.sheet() != null
        && earlier.stream().anyMatch(other -> other.location().equals(source.location()))) {
      throw new UnreadableSource("the plan names its sheet " + source.sheet() + " twice");
    }
    return source;
  }

  private static List<Line> read(Path plan, BuildOptions options, SummaryBuilder summary) {
    ReadOptions reading = ReadOptions.defaults().withNa(List.of());
    for (Map.Entry<String, Charset> named : options.reading().fileEncodings().entrySet()) {
      reading = reading.withEncoding(named.getKey(), named.getValue());
    }
    FoundSource table = SourceFinder.one(plan);
    List<String> names = SourceOpener.at(table, reading, (open, settings, context) -> names(open));
    checkColumns(plan, names, summary);
    List<String> used =
        Stream.concat(COLUMNS.stream(), Stream.of(PERIOD, SHEET)).filter(names::contains).toList();
    TypingOptions asText = TypingOptions.defaults().withColTypes(String.join("=c,", used) + "=c");
    return lines(
        plan,
        SourceOpener.at(
            table,
            reading.withTyping(asText),
            (open, settings, context) -> rows(open, used, context)));
  }

  private static List<Line> lines(Path plan, List<Map<String, String>> rows) {
    List<Line> lines = new ArrayList<>();
    Set<List<Object>> named = new HashSet<>();
    List<String> mistakes = new ArrayList<>();
    for (Map<String, String> row : rows) {
      String source = row.getOrDefault("source", "");
      String register = row.getOrDefault("register", "");
      String year = row.getOrDefault("year", "");
      Line line =
          new Line(
              path(plan, source),
              register.toLowerCase(Locale.ROOT),
              year.matches("[0-9]{4}") ? Integer.valueOf(year) : null,
              row.get(PERIOD),
              row.getOrDefault(SHEET, ""));
      String place = "row " + (lines.size() + 1) + " (" + source + "): ";
      if (source.isEmpty() || !named.add(List.of(line.absolute(), line.sheet()))) {
        mistakes.add(place + "each row needs a source of its own");
      }
      if (!RegisterNames.isValid(register)) {
        mistakes.add(place + "'" + register + "' cannot be the name of a register");
      }
      if (!year.matches("([12][0-9]{3})?")) {
        mistakes.add(place + "'" + year + "' is not a year. Leave it empty for none");
      }
      lines.add(line);
    }
    if (!mistakes.isEmpty() || lines.isEmpty()) {
      throw new AnnalsException(
          plan
              + (lines.isEmpty()
                  ? " names no source"
                  : ": nothing was built.\n  " + String.join("\n  ", mistakes)));
    }
    return lines;
  }

  /** Resolves a path against the working folder, or else against the plan's folder. */
  private static Path path(Path plan, String written) {
    try {
      Path path = Path.of(written);
      return SourceLocation.exists(path) || !SourceLocation.exists(plan.resolveSibling(path))
          ? path
          : plan.resolveSibling(path);
    } catch (InvalidPathException e) {
      throw new AnnalsException(plan + ": '" + written + "' is not a path", e);
    }
  }

  private static void checkColumns(Path plan, List<String> names, SummaryBuilder summary) {
    List<String> missing = COLUMNS.stream().filter(name -> !names.contains(name)).toList();
    if (!missing.isEmpty()) {
      throw new AnnalsException(
          plan
              + ": a plan needs the columns source, register and year, and this has no "
              + String.join(" or ", missing));
    }
    List<String> unknown =
        names.stream()
            .filter(
                name -> !COLUMNS.contains(name) && !List.of(STATUS, PERIOD, SHEET).contains(name))
            .toList();
    if (!unknown.isEmpty()) {
      summary.tell(
          warning(
                  "unknown-plan-column",
                  "a plan sets only the register, year, period and sheet, so nothing is done with"
                      + " its ",
                  Phrases.columns(unknown))
              .about(plan));
    }
  }

  private static List<String> names(SourceReading table) {
    return table.columns().stream().map(column -> column.name().toLowerCase(Locale.ROOT)).toList();
  }

  /** The cells of each row in these columns. */
  private static List<Map<String, String>> rows(
      SourceReading table, List<String> columns, ReadContext context) throws IOException {
    table.survey();
    List<Field<?>> cells =
        columns.stream()
            .<Field<?>>map(name -> table.columns().get(names(table).indexOf(name)).value())
            .toList();
    List<Map<String, String>> rows = new ArrayList<>();
    for (RowSlice slice : table.slices()) {
      try (DuckDbSession session = context.connect(slice)) {
        rows.addAll(
            session.list(
                DSL.sql("select {0} from {1}", DSL.list(cells), slice.rows()),
                row -> {
                  Map<String, String> named = new HashMap<>();
                  for (int i = 0; i < columns.size(); i++) {
                    named.put(columns.get(i), text(row.getString(i + 1)));
                  }
                  return named;
                }));
      }
    }
    return rows;
  }

  private static String text(@Nullable String cell) {
    return requireNonNullElse(cell, "").strip();
  }
}
