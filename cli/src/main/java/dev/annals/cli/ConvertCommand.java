package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.OutputFormat;
import dev.annals.Summary;
import dev.annals.internal.base.message.Phrases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    sortOptions = false,
    description =
        "Convert files to year-partitioned Parquet, or each to a file of its own, and print the"
            + " folder.",
    footer = {
      "",
      "Example:",
      "  annals convert raw/bef2018.sas7bdat raw/bef2019.sas7bdat -o parquet",
      "  annals convert raw -o stata --per-file --to dta"
    })
final class ConvertCommand extends ConvertingSubcommand {
  @Parameters(paramLabel = "INPUT", arity = "1..*", description = "Files, or folders to search.")
  List<Path> inputs = new ArrayList<>();

  @Option(
      names = "--per-file",
      description = "Write one file for each source, with its own columns, and no store.")
  boolean perFile;

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      converter = FormatName.class,
      description =
          "With --per-file: parquet (the default), csv, tsv, xlsx, dta, sav, xpt or feather.")
  OutputFormat format = OutputFormat.PARQUET;

  @Override
  Summary run(BuildOptions options) {
    if (!perFile && format != OutputFormat.PARQUET) {
      throw wrongUsage("a store is Parquet. Add --per-file for another format");
    }
    if (perFile && (placesSources() || duplicates != null)) {
      throw wrongUsage(
          "--per-file makes no register, so it takes no --register, --year-pattern, --waves,"
              + " --path-dates, --split or --duplicates");
    }
    if (perFile && deliveries.isGiven()) {
      throw wrongUsage(
          "--per-file makes no register, so it takes no --year-from, --cumulative or"
              + " --version-pattern");
    }
    return perFile
        ? Annals.convertPerFile(inputs, store, format, options)
        : Annals.convert(inputs, store, options);
  }

  @Override
  void finish(Summary summary, SummaryText text) {
    if (!work.quiet && perFile) {
      sayNote(
          "wrote "
              + Phrases.count(summary.sources().size(), "file")
              + " with "
              + Phrases.count(summary.rowsRead(), "row"));
    } else if (!work.quiet) {
      text.print(err());
      err().flush();
    }
    if (!summary.sources().isEmpty()) {
      out().println(store);
    }
  }

  static final class FormatName implements CommandLine.ITypeConverter<OutputFormat> {
    @Override
    public OutputFormat convert(String name) throws Exception {
      return switch (name.toLowerCase(Locale.ROOT)) {
        case "stata" -> OutputFormat.DTA;
        case "spss" -> OutputFormat.SAV;
        case "xport" -> OutputFormat.XPT;
        case "excel" -> OutputFormat.XLSX;
        default -> EnumSpelling.of(OutputFormat.class).convert(name);
      };
    }
  }
}
