package dev.annals.internal.use.export;

import dev.annals.AnnalsException;
import dev.annals.ExportOptions;
import dev.annals.OutputFormat;
import dev.annals.Selection;
import dev.annals.internal.base.duckdb.Session;
import dev.annals.internal.base.io.Output;
import dev.annals.internal.base.message.BadInput;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.source.formats.Formats;
import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Some columns and rows of a register, whose views the session has.
 *
 * @param years the years that are wanted
 * @param filter what else the rows must meet, if anything
 */
public record Export(
    Session session,
    Dictionary dictionary,
    List<String> columns,
    Condition years,
    @Nullable Condition filter,
    ExportOptions options) {

  private record Result(
      long rows, long invalidCells, List<Path> files, List<String> notes, List<String> warnings)
      implements Selection.Exported {}

  /** The extension says how; a path without one is a folder of years. */
  public Selection.Exported to(Path path) {
    refuseOwnFiles(path);
    Report report = new Report();
    try {
      Written written =
          switch (Formats.extension(path)) {
            case "" -> folder(path, report);
            case ".duckdb" -> database(path);
            default -> files(path, format(path), report);
          };
      return new Result(
          written.rows(),
          session.number("select count(*) from ({0})", invalid()),
          written.files(),
          report.notes(),
          report.warnings());
    } catch (IOException | BadInput e) {
      throw Words.about(path, e);
    }
  }

  private static OutputFormat format(Path path) {
    String extension = Formats.extension(path).replaceFirst("^\\.parq$", ".parquet");
    return Stream.of(OutputFormat.values())
        .filter(format -> format.extension().equals(extension))
        .findAny()
        .orElseThrow(
            () ->
                new BadInput(
                    "Annals exports to .parquet, .csv, .tsv, .xlsx, .dta and .duckdb files, and to"
                        + " a folder, whose name has no extension"));
  }

  private Written files(Path path, OutputFormat format, Report report) throws IOException {
    if (options.maxSize().isPresent()) {
      Layout.Pieces layout = Layout.Pieces.beside(path, format.extension());
      Dataset all = dataset();
      if (dictionary.parts().stream().anyMatch(part -> part.year() == null)) {
        refuseOwnFiles(layout.folder().resolve(layout.stem()));
      }
      return new YearFiles(layout, format, options, report).write(all);
    }
    long rows =
        new Output(path, options.overwrite())
            .make(
                draft -> {
                  Dataset all =
                      filter != null && Writers.readsTwice(format)
                          ? Snapshot.take(dataset(), Objects.requireNonNull(draft.getParent()))
                              .dataset()
                          : dataset();
                  return Writers.of(format, all, report).write(all, draft);
                });
    return new Written(rows, List.of(path));
  }

  /** Every file has the same columns, and its year is in its folder's name alone. */
  private Written folder(Path folder, Report report) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new AnnalsException(
          folder + " is a file, and a name without an extension means a folder");
    }
    if (!options.overwrite() && !Layout.entries(folder, Pattern.compile("(?s).*")).isEmpty()) {
      throw Output.exists(folder);
    }
    Dataset all = dataset();
    List<Column> others =
        all.columns().stream().filter(column -> !column.name().equals(Part.YEAR)).toList();
    if (others.isEmpty()) {
      throw new AnnalsException("a folder of years needs a column beside the year");
    }
    OutputFormat format = OutputFormat.PARQUET;
    return new YearFiles(
            new Layout.YearFolders(folder, format.extension()), format, options, report)
        .write(all.with(others));
  }

  private Written database(Path path) {
    if (options.maxSize().isPresent()) {
      throw new BadInput("a database is one file. Choose another format for --max-size");
    }
    long rows =
        new Output(path, options.overwrite())
            .make(
                draft ->
                    new ExportedDatabase(dataset(), dictionary)
                        .write(draft, filter == null ? invalid() : null));
    return new Written(rows, List.of(path));
  }

  private Dataset dataset() {
    RegisterRows rows = new RegisterRows(session, dictionary, years);
    Dataset all =
        options.invalid()
            ? rows.invalid(columns, options.labels())
            : rows.all(columns, options.labels());
    return filter == null ? all : all.where(filter);
  }

  private QueryPart invalid() {
    return DSL.select(DSL.asterisk())
        .from(DSL.name(RegisterViews.INVALID, dictionary.register()))
        .where(years)
        .and(Sql.column("uniname").in(columns.stream().map(DSL::inline).toList()));
  }

  private void refuseOwnFiles(Path path) {
    StoreFiles.refuse(path);
    Path target = StoreLayout.at(path).root();
    if (dictionary.parts().stream()
        .anyMatch(part -> Path.of(part.file().path()).startsWith(target))) {
      throw new AnnalsException(
          path + " holds the register's own Parquet. Export to another place");
    }
  }
}
