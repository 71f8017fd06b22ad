package dev.annals.cli;

import static dev.annals.internal.base.message.UserNotice.change;
import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.ExportOptions;
import dev.annals.Notice;
import dev.annals.Register;
import dev.annals.Selection;
import dev.annals.Store;
import dev.annals.internal.base.message.Phrases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "export",
    sortOptions = false,
    description = "Write the harmonised register to a file, or to a folder of years.",
    footer = {
      "",
      "The options for reading, such as --encoding, are for a file of --in.",
      "",
      "Examples:",
      "  annals export store bef -o women.dta --columns PNR,KOM --where \"KOEN = 2\"",
      "  annals export store bef -o c.dta --in raw/bef2020.csv:PNR --codebook c.xlsx",
      "  annals export store bef -o bef.csv --years 2018-2020 --max-size 500MB"
    })
final class ExportCommand extends RegisterSubcommand {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "PATH",
      description =
          "A .parquet, .csv, .tsv, .xlsx, .dta, .sav, .xpt, .feather or .duckdb file; without an"
              + " extension, a folder with a Parquet file a year.")
  Path output;

  @Option(
      names = "--columns",
      paramLabel = "A,B",
      description = "Only these columns, in this order.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--years",
      paramLabel = "YEARS",
      description = "Only these years, such as 2018-2020, 2015,2020 or 2023,undated.")
  String years = "";

  @Option(
      names = "--in",
      paramLabel = "TABLE:KEY",
      description =
          "Only the rows whose KEY is in that register, defined table or file. TABLE:ID=PNR"
              + " compares its ID with the exported PNR.")
  List<String> cohorts = new ArrayList<>();

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description =
          "Only the rows that meet this condition, which may name the store's other tables.")
  @Nullable String where;

  @Option(names = "--labels", description = "Write value labels in place of codes.")
  boolean labels;

  @Option(
      names = "--invalid",
      description = "Only the rows with an invalid cell, with that cell as it was written.")
  boolean invalid;

  @Option(
      names = "--failing",
      paramLabel = "NAME",
      description =
          "Only the rows that fail a declared check: key, link, a link's variable, or a rule's"
              + " name.")
  @Nullable String failing;

  @Option(
      names = "--max-size",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "Split each year into files of at most this size, such as 500MB.")
  @Nullable Long maxSize;

  @Option(
      names = "--codebook",
      paramLabel = "FILE.xlsx",
      description = "Also write a workbook that documents the extract's variables.")
  @Nullable Path codebook;

  @Option(
      names = "--overwrite",
      description = "Replace the file, its pieces, or the folder's years that are exported.")
  boolean overwrite;

  @Mixin TableOutput tables = new TableOutput();

  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public Integer call() {
    ExportOptions options = usage(this::options);
    try (Register opened = open()) {
      String[] names =
          columns.stream()
              .flatMap(
                  list ->
                      opened.table().field(list) != null
                          ? Stream.of(list)
                          : Stream.of(list.split(",")).map(String::strip))
              .toArray(String[]::new);
      Selection chosen = usage(() -> opened.select(names).years(years));
      Selection selection = failing == null ? chosen : chosen.failing(failing);
      for (String cohort : cohorts) {
        selection = selection.in(usage(() -> CohortArgument.parse(cohort, reading.options())));
      }
      Selection.Exported exported =
          (where == null ? selection : selection.where(where)).export(output, options);

      List<Notice> notices = notices(exported, opened.name());
      if (tables.isData()) {
        tables.printNotices(out(), notices);
      } else {
        (maxSize == null ? List.of(output) : exported.files())
            .forEach(file -> print(file.toString()));
        options.codebook().ifPresent(file -> print(file.toString()));
      }
      say(notices, Notice.Level.NOTE);
    }
    return 0;
  }

  private List<Notice> notices(Selection.Exported exported, String name) {
    List<Notice> notices = new ArrayList<>();
    Stream.concat(exported.files().stream(), Stream.ofNullable(codebook))
        .forEach(file -> notices.add(change("file-written", "written").about(file)));
    notices.add(note("rows-exported", "exported ", Phrases.count(exported.rows(), "row")));
    notices.addAll(exported.notices());
    if (exported.invalidCells() > 0 && !invalid) {
      notices.add(
          warning(
              "invalid-cells",
              "these columns and years have ",
              Phrases.count(exported.invalidCells(), "invalid cell"),
              ", exported as missing. They are listed in invalid.",
              name,
              ", and --invalid exports their rows"));
    }
    return notices;
  }

  private ExportOptions options() {
    if (invalid && failing != null) {
      throw new IllegalArgumentException("give either --invalid or --failing");
    }
    ExportOptions options =
        ExportOptions.defaults().withOverwrite(overwrite).withLabels(labels).withInvalid(invalid);
    if (codebook != null) {
      options = options.withCodebook(codebook);
    }
    return maxSize == null ? options : options.withMaxSize(maxSize);
  }

  private Register open() {
    try (Store opened = openStore(store)) {
      return opened.register(register);
    }
  }
}
