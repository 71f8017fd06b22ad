package dev.annals.cli;

import dev.annals.BuildOptions;
import dev.annals.Duplicates;
import dev.annals.Notice;
import dev.annals.Summary;
import dev.annals.internal.base.message.Phrases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code build} and {@code convert} share. */
abstract class ConvertingSubcommand extends Subcommand {
  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "STORE",
      description = "The store's folder. It is made, or added to.")
  Path store;

  @Option(
      names = "--register",
      paramLabel = "[NAMED=]NAME",
      description =
          "The register of all the sources, or of those whose names give NAMED. Default: from each"
              + " file's name. With no input, the register that --duplicates is for.")
  List<String> registers = new ArrayList<>();

  @Option(
      names = "--year-pattern",
      paramLabel = "REGEX",
      description = "Finds the year in a file's path: its first group.")
  @Nullable Pattern yearPattern;

  @Mixin PlacingFlags placing = new PlacingFlags();

  @Option(
      names = "--exclude",
      paramLabel = "GLOB",
      description = "Files or folders to pass over. May be repeated.")
  List<String> excludes = new ArrayList<>();

  @Option(
      names = "--duplicates",
      paramLabel = "POLICY",
      description =
          "For a year that is delivered twice: across-files (the default), all, latest, corrections"
              + " or keep.")
  @Nullable Duplicates duplicates;

  @Mixin DeliveryFlags deliveries = new DeliveryFlags();

  @Mixin WorkFlags work = new WorkFlags();

  @Option(
      names = "--overwrite",
      description = "Replace files, tables and views that Annals did not make.")
  boolean overwrite;

  @Option(
      names = "--dry-run",
      description =
          "Print the plan, and write nothing. With --format csv it can be edited for build --plan.")
  boolean dryRun;

  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin TableOutput tables = new TableOutput();

  /** Whether any flag says which register or year a source goes to. */
  boolean placesSources() {
    return !registers.isEmpty() || yearPattern != null || placing.placesAny();
  }

  abstract Summary run(BuildOptions options);

  /** Prints the command's own result. */
  abstract void finish(Summary summary, SummaryText text);

  @Override
  public Integer call() {
    Summary summary = work.showing("Converting", usage(this::options), err(), this::run);
    say(summary.notices(), work.quiet ? Notice.Level.WARNING : Notice.Level.NOTE);
    if (dryRun) {
      tables.print(
          out(),
          List.of("source", "register", "year", "status", "period", "sheet"),
          summary.sources(),
          s ->
              TableOutput.row(
                  s.file().sheet() == null ? s.file().path() : s.file().path().getParent(),
                  s.file().register(),
                  s.file().year(),
                  Phrases.spelled(s.status()),
                  s.file().period(),
                  s.file().sheet()));
    } else if (tables.isData()) {
      tables.printNotices(out(), summary.notices());
    } else {
      finish(summary, new SummaryText(summary, store));
    }
    return summary.failures().isEmpty() ? 0 : Main.FAILED;
  }

  private BuildOptions options() {
    BuildOptions options =
        work.options()
            .withReading(reading.options())
            .withPlacing(placing.options(registers))
            .withExcludes(excludes)
            .withDeliveries(deliveries.options())
            .withOverwrite(overwrite)
            .withDryRun(dryRun);
    List<String> forAll = registers.stream().filter(name -> !name.contains("=")).toList();
    if (!forAll.isEmpty() && registers.size() > 1) {
      throw new IllegalArgumentException(
          "--register NAME is for all the sources, so give no other");
    }
    options = forAll.isEmpty() ? options : options.withRegister(forAll.get(0));
    options = yearPattern == null ? options : options.withYearPattern(yearPattern);
    return duplicates == null ? options : options.withDuplicates(duplicates);
  }
}
