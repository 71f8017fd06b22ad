package dev.annals.internal.run;

import dev.annals.BuildOptions;
import dev.annals.OutputFormat;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.Budget;
import dev.annals.internal.base.io.Folders;
import dev.annals.internal.base.io.Output;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.source.discover.Discovery;
import dev.annals.internal.source.discover.Source;
import dev.annals.internal.source.read.Workbench;
import dev.annals.internal.store.convert.LoneSources;
import dev.annals.internal.store.convert.Meter;
import dev.annals.internal.store.convert.Threads;
import dev.annals.internal.use.export.SourceExport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.regex.Pattern;

/** A conversion with one output for each source, and no store. */
public final class PerFileRun {

  /** Finds no year, so that no name is ambiguous. */
  private static final Pattern NO_YEAR = Pattern.compile("(?!)");

  private final OutputFormat format;
  private final BuildOptions options;
  private final Report report = new Report();

  private PerFileRun(OutputFormat format, BuildOptions options) {
    this.format = format;
    this.options = options;
  }

  public static Summary convert(
      List<Path> inputs, Path folder, OutputFormat format, BuildOptions options) {
    PerFileRun run = new PerFileRun(format, options);
    Targets names = new Targets(inputs, folder, format);
    Map<Source, Path> targets =
        names.of(
            Discovery.find(inputs, options.withYearPattern(NO_YEAR), names::isOutput, run.report),
            run.report);
    IdleOptions.warnOf(options.reading(), targets.keySet(), run.report);
    try {
      if (options.dryRun()) {
        targets.keySet().forEach(source -> run.report.source(source, Summary.Status.NEW, 0));
      } else if (!targets.isEmpty()) {
        run.convert(targets, Files.createDirectories(Output.drafts(folder)));
      }
      return run.report;
    } catch (IOException e) {
      throw Words.about(folder, e);
    }
  }

  private void convert(Map<Source, Path> targets, Path work) throws IOException {
    Meter meter =
        new Meter(options.progress(), targets.keySet().stream().mapToLong(Source::bytes).sum());
    try (Workbench bench = new Workbench(work, new Budget(options.memory()));
        Threads writers = new Threads(bench.threads());
        Threads workers = new Threads(options.workers())) {
      LoneSources reader = new LoneSources(bench, writers, meter, options.reading());
      SourceExport export = new SourceExport(bench, format, options.overwrite());
      List<Future<Report>> jobs =
          targets.entrySet().stream()
              .map(
                  one ->
                      workers.submit(() -> convert(one.getKey(), one.getValue(), reader, export)))
              .toList();
      for (Future<Report> job : jobs) {
        report.add(Threads.await(job));
      }
    } finally {
      Folders.delete(work);
    }
  }

  private static Report convert(
      Source source, Path target, LoneSources reader, SourceExport export) {
    Report outcome = new Report();
    try {
      Output output = export.output(target);
      LoneSources.Converted converted = reader.convert(source);
      Report said = new Report();
      converted.warnings().forEach(said::warn);
      try {
        export.write(converted.file(), converted.columns(), converted.names(), output, said);
      } finally {
        export.bench().discard(converted.file());
      }
      said.notes().forEach(note -> outcome.note(source.path() + ": " + note));
      said.warnings().forEach(warning -> outcome.warn(source.path() + ": " + warning));
      outcome.source(source, Summary.Status.NEW, converted.rows());
      outcome.part(Files.size(target), 0);
    } catch (IOException | RuntimeException e) {
      outcome.fail(source.path(), e);
    }
    return outcome;
  }
}
