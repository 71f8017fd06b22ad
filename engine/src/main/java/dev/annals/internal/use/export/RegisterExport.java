package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.AnnalsException;
import dev.annals.ExportOptions;
import dev.annals.Notice;
import dev.annals.OutputFormat;
import dev.annals.Selection;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.base.parquet.ParquetWriter;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.sql.views.RegisterViews;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Exports some columns and rows of a register, through a session that has the register's views.
 *
 * @param years the years that are wanted
 * @param filter what else the rows must meet
 * @param defined null unless it is a defined table
 */
public record RegisterExport(
    DuckDbSession session,
    RegisterDictionary dictionary,
    List<String> columns,
    YearFilter years,
    RowFilter filter,
    ExportOptions options,
    @Nullable DefinedOrigin defined) {

  private record Result(
      long rows,
      long invalidCells,
      List<Path> files,
      List<String> notes,
      List<String> warnings,
      List<Notice> notices)
      implements Selection.Exported {}

  /** Exports in the format of the path's extension. A path without one is a folder of years. */
  public Selection.Exported to(Path path, SummaryBuilder summary) {
    refuseOwnFiles(path);
    Optional<OutputFile> codebook = ExtractCodebook.output(options, path);
    try {
      ExportResult written =
          switch (FormatRegistry.extension(path)) {
            case "" -> folder(path, summary);
            case ".duckdb" -> database(path);
            default -> files(path, format(path), summary);
          };
      warnOfUndatedRows(summary);
      codebook.ifPresent(file -> file.write(draft -> document(written, summary, draft)));
      return new Result(
          written.rows(),
          session.number("select count(*) from ({0})", invalid()),
          written.files(),
          summary.notes(),
          summary.warnings(),
          summary.notices());
    } catch (IOException | UnreadableSource e) {
      throw Phrases.about(path, e);
    }
  }

  private void document(ExportResult written, SummaryBuilder summary, Path file)
      throws IOException {
    ExportDataset rows = dataset();
    List<@Nullable Integer> present = rows.years();
    ExtractCodebook codebook = new ExtractCodebook(rows);
    List<ExportColumn> coded = dataset(false).columns();
    for (int i = 0; i < coded.size(); i++) {
      ExtractCodebook.Origin origin =
          new ExtractCodebook.Origin(
              dictionary.register(),
              dictionary.variable(coded.get(i).name()).orElse(null),
              present,
              defined);
      codebook.add(new ExtractCodebook.Entry(rows.columns().get(i), coded.get(i), origin));
    }
    codebook.write(facts(written, present, summary), file);
  }

  private List<Map.Entry<String, String>> facts(
      ExportResult written, List<@Nullable Integer> present, SummaryBuilder summary) {
    List<Map.Entry<String, String>> facts = new ArrayList<>();
    facts.add(Map.entry("table", dictionary.register()));
    if (defined != null) {
      facts.add(Map.entry("defined as", defined.select()));
    }
    written.files().forEach(file -> facts.add(Map.entry("file", file.toString())));
    facts.add(Map.entry("rows", Long.toString(written.rows())));
    facts.add(Map.entry("years", YearSet.of(present).text()));
    filter.described().forEach(condition -> facts.add(Map.entry("only rows", condition)));
    if (options.invalid()) {
      facts.add(Map.entry("only rows", "with an invalid cell, which stands as it was written"));
    }
    if (options.labels()) {
      facts.add(Map.entry("values", "labels stand in place of codes"));
    }
    summary.warnings().forEach(warning -> facts.add(Map.entry("warning", warning)));
    return facts;
  }

  private void warnOfUndatedRows(SummaryBuilder summary) {
    long undated =
        years.contains(null)
            ? 0
            : session.number(
                "select count(*) from {0} where {1}",
                DSL.name(dictionary.register()), SqlFragments.column(Part.YEAR).isNull());
    if (undated > 0) {
      summary.tell(
          warning(
                  "undated-rows",
                  "--years leaves out its ",
                  Phrases.count(undated, "row"),
                  " without a year. To take them too, add \"undated\" to the years")
              .about(dictionary.register()));
    }
  }

  private static OutputFormat format(Path path) {
    String extension =
        FormatRegistry.extension(path)
            .replaceFirst("^\\.parq$", ".parquet")
            .replaceFirst("^\\.arrow$", ".feather");
    return Stream.of(OutputFormat.values())
        .filter(format -> format.extension().equals(extension))
        .findAny()
        .orElseThrow(
            () ->
                new UnreadableSource(
                    "Annals exports to .parquet, .csv, .tsv, .xlsx, .dta, .sav, .xpt, .feather and"
                        + " .duckdb files, and to a folder, whose name has no extension"));
  }

  private ExportResult files(Path path, OutputFormat format, SummaryBuilder summary)
      throws IOException {
    if (options.maxSize().isPresent()) {
      ExportLayout.Pieces layout = ExportLayout.Pieces.beside(path, format.extension());
      ExportDataset all = dataset();
      if (dictionary.parts().stream().anyMatch(part -> part.year() == null)) {
        refuseOwnFiles(layout.folder().resolve(layout.stem()));
      }
      return new YearFiles(layout, format, options, summary).write(all);
    }
    long rows =
        new OutputFile(path, options.overwrite())
            .make(
                draft -> {
                  ExportDataset all =
                      (defined != null || !filter.isEmpty()) && FormatWriters.readsTwice(format)
                          ? DatasetSnapshot.take(
                                  dataset(), Objects.requireNonNull(draft.getParent()))
                              .dataset()
                          : dataset();
                  return FormatWriters.of(format, all, summary).write(all, draft);
                });
    return new ExportResult(rows, List.of(path));
  }

  /** Every file has the same columns, and its year is in its folder's name alone. */
  private ExportResult folder(Path folder, SummaryBuilder summary) throws IOException {
    if (Files.exists(folder) && !Files.isDirectory(folder)) {
      throw new AnnalsException(
          folder + " is a file, and a name without an extension means a folder");
    }
    if (!options.overwrite()
        && !ExportLayout.entries(folder, Pattern.compile("(?s).*")).isEmpty()) {
      throw OutputFile.exists(folder);
    }
    ExportDataset all = dataset();
    List<ExportColumn> others =
        all.columns().stream().filter(column -> !column.name().equals(Part.YEAR)).toList();
    if (others.isEmpty()) {
      throw new AnnalsException("a folder of years needs a column beside the year");
    }
    OutputFormat format = OutputFormat.PARQUET;
    return new YearFiles(
            new ExportLayout.YearFolders(folder, format.extension(), years),
            format,
            options,
            summary)
        .write(all.with(others));
  }

  private ExportResult database(Path path) {
    if (options.maxSize().isPresent()) {
      throw new UnreadableSource("a database is one file. Choose another format for --max-size");
    }
    long rows =
        new OutputFile(path, options.overwrite())
            .make(
                draft ->
                    new ExportedDatabase(dataset(), dictionary)
                        .write(draft, filter.isEmpty() && defined == null ? invalid() : null));
    return new ExportResult(rows, List.of(path));
  }

  private ExportDataset dataset() {
    return dataset(options.labels());
  }

  private ExportDataset dataset(boolean labelled) {
    RegisterRows rows = new RegisterRows(session, dictionary, years.condition());
    ExportDataset chosen =
        options.invalid() ? rows.invalid(columns, labelled) : rows.all(columns, labelled);
    boolean hasText = chosen.columns().stream().anyMatch(ExportColumn::isText);
    List<Part> wanted =
        dictionary.parts().stream().filter(part -> years.contains(part.year())).toList();
    long stored = hasText ? bytesPerRow(wanted) : 0;
    ExportDataset filtered = chosen.filtered(filter).weighing(stored);
    if (defined != null || !filter.joining().isEmpty() || options.invalid()) {
      return filtered;
    }
    return filtered.inSections(
        YearSections.of(wanted, ParquetWriter.heldBytes(chosen.columns().size(), stored)));
  }

  /** Returns the size of the rows in the part that has the longest, before compression. */
  private static long bytesPerRow(List<Part> parts) {
    return parts.stream()
        .filter(part -> part.rows() > 0)
        .mapToLong(part -> ParquetFooter.of(part).bytesPerRow())
        .max()
        .orElse(0);
  }

  private QueryPart invalid() {
    return DSL.select(DSL.asterisk())
        .from(DSL.name(RegisterViews.INVALID, dictionary.register()))
        .where(years.condition())
        .and(SqlFragments.column("uniname").in(columns.stream().map(DSL::inline).toList()));
  }

  private void refuseOwnFiles(Path path) {
    StoreFileGuard.refuse(path);
    Path target = StoreLayout.at(path).root();
    if (dictionary.parts().stream()
        .anyMatch(part -> Path.of(part.file().path()).startsWith(target))) {
      throw new AnnalsException(
          path + " holds the register's own Parquet. Export to another place");
    }
  }
}
