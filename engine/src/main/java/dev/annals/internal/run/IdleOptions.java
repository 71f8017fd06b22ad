package dev.annals.internal.run;

import dev.annals.ReadOptions;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.read.ReadSettings;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Set;

/** Reading options that were given, and that apply to none of a run's sources. */
final class IdleOptions {
  private IdleOptions() {}

  static void warnOf(ReadOptions options, Collection<FoundSource> sources, SummaryBuilder report) {
    for (String file : options.fileEncodings().keySet()) {
      if (sources.stream().noneMatch(source -> ReadSettings.names(file, source.path()))) {
        report.warn("--encoding names " + file + ", which is none of the sources");
      }
    }
    Set<String> idle = ReadSettings.DEFAULT.with(options, Path.of(""), null).flags();
    sources.forEach(
        source -> idle.removeAll(source.settings(ReadSettings.DEFAULT, options).flags()));
    if (!idle.isEmpty()) {
      report.warn(
          "none of the sources is of a kind that takes "
              + String.join(" or ", idle)
              + (idle.contains("--na") ? ". In a typed file, a recode makes a code missing" : ""));
    }
  }
}
