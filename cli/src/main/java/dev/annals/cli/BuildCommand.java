package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.BuildOptions;
import dev.annals.Summary;
import dev.annals.UninameCase;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "build",
    sortOptions = false,
    description =
        "Convert files to Parquet, and make the dictionary and the views. With no input, make the"
            + " views again.",
    footer = {"", "Example:", "  annals build raw --encoding bef2022.csv=windows-1252 -o store"})
final class BuildCommand extends ConvertingSubcommand {
  @Parameters(paramLabel = "INPUT", description = "Files, or folders to search.")
  List<Path> inputs = new ArrayList<>();

  @Option(names = "--strict", description = "Fail if any cell is invalid.")
  boolean strict;

  @Option(
      names = "--uninames",
      paramLabel = "lower|upper",
      description = "The letter case of all uninames. The store remembers it.")
  @Nullable UninameCase uninames;

  @Option(
      names = "--dictionary",
      paramLabel = "FILE.xlsx",
      description = "A workbook to import, as dictionary import does.")
  @Nullable Path dictionary;

  @Option(
      names = "--plan",
      paramLabel = "FILE.csv",
      description = "An edited plan from --dry-run, in place of the inputs.")
  @Nullable Path plan;

  @Option(
      names = "--recipe",
      paramLabel = "FILE.toml",
      description = "A recipe to apply, as annals recipe prints it.")
  @Nullable Path recipe;

  @Override
  Summary run(BuildOptions given) {
    if (recipe != null && (plan != null || dictionary != null || placesSources())) {
      throw wrongUsage(
          "--recipe says where the sources belong and gives the dictionary, so give no plan,"
              + " workbook or placing option");
    }

    if (plan != null && (!inputs.isEmpty() || placesSources())) {
      throw wrongUsage("--plan names the sources, registers and years, so give no others");
    }
    BuildOptions options = recipe == null ? given : given.withRecipe(recipe);
    options = uninames == null ? options : options.withUninames(uninames);
    options = plan == null ? options : options.withPlan(plan);
    options = dictionary == null ? options : options.withDictionary(dictionary);
    return Annals.build(inputs, store, options.withStrict(strict));
  }

  @Override
  void finish(Summary summary, SummaryText text) {
    if (!work.quiet) {
      text.print(out());
    }
  }
}
