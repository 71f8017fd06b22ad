package dev.annals.internal.run;

import dev.annals.BuildOptions;
import dev.annals.OutputFormat;
import dev.annals.Summary;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.io.FolderRemoval;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.store.convert.ProgressMeter;
import dev.annals.internal.store.convert.ScratchConverter;
import dev.annals.internal.store.convert.WorkerPool;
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
  private final SummaryBuilder summary = new SummaryBuilder();

  private PerFileRun(OutputFormat format, BuildOptions options) {
    this.format = format;
    this.options = options;
  }

  public static Summary convert(
      List<Path> inputs, Path folder, OutputFormat format, BuildOptions options) {
    PerFileRun run = new PerFileRun(format, options);
    PerFileTargets names = new PerFileTargets(inputs, folder, format);
    Map<FoundSource, Path> targets =
        names.of(
            SourceFinder.find(
                inputs, options.withYearPattern(NO_YEAR), names::isOutput, run.summary),
            run.summary);
    IdleOptions.warnOf(options.reading(), targets.keySet(), run.summary);
    try {
      if (options.dryRun()) {
        targets.keySet().forEach(source -> run.summary.source(source, Summary.Status.NEW, 0));
      } else if (!targets.isEmpty()) {
        run.convert(targets, Files.createDirectories(OutputFile.drafts(folder)));
      }
      RemedyScopes.limit(run.summary, targets.keySet(), options.reading());
      return run.summary;
    } catch (IOException e) {
      throw Phrases.about(folder, e);
    }
  }

  private void convert(Map<FoundSource, Path> targets, Path work) throws IOException {
    ProgressMeter meter =
        new ProgressMeter(
            options.progress(), targets.keySet().stream().mapToLong(FoundSource::bytes).sum());
    try (ReadContext context = new ReadContext(work, new MemoryBudget(options.memory()));
        WorkerPool writers = new WorkerPool(context.threads());
        WorkerPool workers = new WorkerPool(options.workers())) {
      ScratchConverter reader = new ScratchConverter(context, writers, meter, options.reading());
      SourceExport export = new SourceExport(context, format, options.overwrite());
      List<Future<SummaryBuilder>> jobs =
          targets.entrySet().stream()
              .map(
                  one ->
                      workers.submit(() -> convert(one.getKey(), one.getValue(), reader, export)))
              .toList();
      for (Future<SummaryBuilder> job : jobs) {
        summary.add(WorkerPool.await(job));
      }
    } finally {
      FolderRemoval.delete(work);
    }
  }

  private static SummaryBuilder convert(
      FoundSource source, Path target, ScratchConverter reader, SourceExport export) {
    SummaryBuilder outcome = new SummaryBuilder();
    try {
      OutputFile output = export.output(target);
      ScratchConverter.Converted converted = reader.convert(source);
      SummaryBuilder aboutSource = new SummaryBuilder();
      converted.notices().forEach(aboutSource::tell);
      try {
        export.write(converted.file(), converted.columns(), converted.names(), output, aboutSource);
      } finally {
        export.context().discard(converted.file());
      }
      outcome.addAbout(source.path(), aboutSource);
      outcome.source(source, Summary.Status.NEW, converted.rows());
      outcome.part(Files.size(target), 0);
    } catch (IOException | RuntimeException e) {
      outcome.fail(source.path(), e);
    }
    return outcome;
  }
}
