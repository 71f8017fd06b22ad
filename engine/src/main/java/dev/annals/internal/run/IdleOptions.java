package dev.annals.internal.run;

import static java.util.stream.Collectors.toSet;

import dev.annals.BuildOptions;
import dev.annals.ReadOptions;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.read.ReadSettings;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Warns of options that were given and that have no effect on a run's sources. */
final class IdleOptions {
  private IdleOptions() {}

  static void warnOf(ReadOptions options, Collection<FoundSource> sources, SummaryBuilder report) {
    for (String file : options.fileEncodings().keySet()) {
      List<FoundSource> named =
          sources.stream().filter(source -> ReadSettings.names(file, source.path())).toList();
      if (named.isEmpty()) {
        warn("--encoding names " + file + ", which is none of the sources", report);
      } else if (!flagsTaken(options, named).contains("--encoding")) {
        warn("--encoding names " + file + ", which is of a kind that takes no encoding", report);
      }
    }
    for (String file : options.fileLayouts().keySet()) {
      if (sources.stream()
          .noneMatch(
              source ->
                  source.kind().equals("fixed")
                      && ReadSettings.names(file, source.holding().path()))) {
        warn(
            "--layout names " + file + ", which is none of the .dat, .asc or .txt sources", report);
      }
    }
    Set<String> idle = ReadSettings.DEFAULT.with(options, Path.of(""), null).flags();
    idle.removeAll(flagsTaken(options, sources));
    if (!idle.isEmpty()) {
      String advice =
          idle.contains("--na") ? ". In a typed file, a recode makes a code missing" : "";
      warn(
          "none of the sources is of a kind that takes " + String.join(" or ", idle) + advice,
          report);
    }
  }

  /** As the other {@code warnOf}, and also for the options that place sources in a store. */
  static void warnOf(BuildOptions options, Collection<FoundSource> sources, SummaryBuilder report) {
    warnOf(options.reading(), sources, report);
    if (options.yearPattern().isPresent()
        && sources.stream().allMatch(source -> source.year() == null)) {
      warn("--year-pattern finds a year in the path of no source", report);
    }
    if (options.register().isPresent()
        && sources.isEmpty()
        && options.duplicates().isEmpty()
        && options.deliveries().yearColumns().isEmpty()) {
      warn("--register has no effect, as there is no source to put in it", report);
    }
  }

  private static Set<String> flagsTaken(ReadOptions options, Collection<FoundSource> sources) {
    return sources.stream()
        .flatMap(source -> source.settings(ReadSettings.DEFAULT, options).flags().stream())
        .collect(toSet());
  }

  private static void warn(String text, SummaryBuilder report) {
    report.tell(UserNotice.warning("idle-option", text));
  }
}
