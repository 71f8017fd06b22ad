package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNullElse;

import dev.annals.AnnalsException;
import dev.annals.BuildOptions;
import dev.annals.ReadOptions;
import dev.annals.TypingOptions;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.RegisterNames;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A plan that a dry run printed and the user edited: a table of sources, each with its register and
 * year.
 */
public final class PlanFile {
  private static final List<String> COLUMNS = List.of("source", "register", "year");

  /** A dry run prints this column too. It tells the user, and asks for nothing. */
  private static final String STATUS = "status";

  private record Line(Path source, String register, @Nullable Integer year) {}

  private PlanFile() {}

  /**
   * The plan's sources in the order of its rows, which is their order of delivery. The plan is read
   * as any source is, so a spreadsheet may have saved it.
   */
  public static List<FoundSource> sources(
      Path plan, BuildOptions options, Predicate<Path> isOutput, SummaryBuilder report) {
    ReadOptions reading = ReadOptions.defaults().withNa(List.of());
    for (Map.Entry<String, Charset> named : options.reading().fileEncodings().entrySet()) {
      reading = reading.withEncoding(named.getKey(), named.getValue());
    }
    FoundSource table = SourceFinder.one(plan);
    checkColumns(
        plan, SourceOpener.at(table, reading, (open, settings, context) -> names(open)), report);
    TypingOptions asText = TypingOptions.defaults().withColTypes("source=c,register=c,year=c");
    List<Line> lines =
        lines(
            plan,
            SourceOpener.at(
                table,
                reading.withTyping(asText),
                (open, settings, context) -> rows(open, context)));
    Map<Path, Line> byPath = new HashMap<>();
    lines.forEach(line -> byPath.put(line.source().toAbsolutePath().normalize(), line));
    List<FoundSource> sources = new ArrayList<>();
    for (FoundSource source :
        SourceFinder.find(lines.stream().map(Line::source).toList(), options, isOutput, report)) {
      Line line = byPath.get(source.path().toAbsolutePath().normalize());
      if (line == null) {
        report.fail(
            source.path(),
            failure(
                "plan-names-folder",
                "the plan names its folder or archive. Give each source a line of its own"));
      } else {
        SourcePlacement named = source.placement();
        sources.add(
            source.placed(
                new SourcePlacement(
                    line.register(), line.year(), named.period(), named.delivery(), named.keys())));
      }
    }
    return sources;
  }

  private static List<Line> lines(Path plan, List<List<String>> rows) {
    List<Line> lines = new ArrayList<>();
    Set<Path> named = new HashSet<>();
    List<String> mistakes = new ArrayList<>();
    for (List<String> row : rows) {
      String place = "row " + (lines.size() + 1) + " (" + row.get(0) + "): ";
      Path source = path(plan, row.get(0));
      if (row.get(0).isEmpty() || !named.add(source.toAbsolutePath().normalize())) {
        mistakes.add(place + "each row needs a source of its own");
      }
      if (!RegisterNames.isValid(row.get(1))) {
        mistakes.add(place + "'" + row.get(1) + "' cannot be the name of a register");
      }
      if (!row.get(2).matches("([12][0-9]{3})?")) {
        mistakes.add(place + "'" + row.get(2) + "' is not a year. Leave it empty for none");
      }
      lines.add(
          new Line(
              source,
              row.get(1).toLowerCase(Locale.ROOT),
              row.get(2).matches("[0-9]{4}") ? Integer.valueOf(row.get(2)) : null));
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

  private static void checkColumns(Path plan, List<String> names, SummaryBuilder report) {
    List<String> missing = COLUMNS.stream().filter(name -> !names.contains(name)).toList();
    if (!missing.isEmpty()) {
      throw new AnnalsException(
          plan
              + ": a plan needs the columns source, register and year, and this has no "
              + String.join(" or ", missing));
    }
    List<String> unknown =
        names.stream().filter(name -> !COLUMNS.contains(name) && !name.equals(STATUS)).toList();
    if (!unknown.isEmpty()) {
      report.tell(
          warning(
                  "unknown-plan-column",
                  "a plan sets only the register and the year, so nothing is done with its ",
                  Phrases.columns(unknown))
              .about(plan));
    }
  }

  private static List<String> names(SourceReading table) {
    return table.columns().stream().map(column -> column.name().toLowerCase(Locale.ROOT)).toList();
  }

  /** The source, register and year of each row. */
  private static List<List<String>> rows(SourceReading table, ReadContext context)
      throws IOException {
    table.survey();
    List<Field<?>> cells =
        COLUMNS.stream()
            .<Field<?>>map(name -> table.columns().get(names(table).indexOf(name)).value())
            .toList();
    List<List<String>> rows = new ArrayList<>();
    for (RowSlice slice : table.slices()) {
      try (DuckDbSession session = context.connect(slice)) {
        rows.addAll(
            session.list(
                DSL.sql("select {0} from {1}", DSL.list(cells), slice.rows()),
                row ->
                    List.of(
                        text(row.getString(1)), text(row.getString(2)), text(row.getString(3)))));
      }
    }
    return rows;
  }

  private static String text(@Nullable String cell) {
    return requireNonNullElse(cell, "").strip();
  }
}
