package dev.annals.internal.run;

import static java.util.stream.Collectors.toSet;

import dev.annals.BuildOptions;
import dev.annals.ReadOptions;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.read.FileScopes;
import dev.annals.internal.source.read.ReadSettings;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Warns of options that were given and that have no effect on a run's sources. */
final class IdleOptions {
  private IdleOptions() {}

  static void warnOf(ReadOptions options, Collection<FoundSource> sources, SummaryBuilder summary) {
    options.byFile().forEach((file, own) -> warnOfFile(file, own, sources, summary));
    Set<String> idle = flagsGiven(options);
    idle.removeAll(flagsTaken(options, sources));
    if (!idle.isEmpty()) {
      String advice =
          idle.contains("--na") ? ". In a typed file, a recode makes a code missing" : "";
      warn(
          "none of the sources is of a kind that takes " + String.join(" or ", idle) + advice,
          summary);
    }
  }

  /** As the other {@code warnOf}, and also for the options that place sources in a store. */
  static void warnOf(
      BuildOptions options, Collection<FoundSource> sources, SummaryBuilder summary) {
    warnOf(options.reading(), sources, summary);
    if (options.yearPattern().isPresent()
        && sources.stream().allMatch(source -> source.year() == null)) {
      warn("--year-pattern finds a year in the path of no source", summary);
    }
    if (options.register().isPresent()
        && sources.isEmpty()
        && options.duplicates().isEmpty()
        && options.deliveries().yearColumns().isEmpty()) {
      warn("--register has no effect, as there is no source to put in it", summary);
    }
  }

  private static void warnOfFile(
      String file, ReadOptions own, Collection<FoundSource> sources, SummaryBuilder summary) {
    List<FoundSource> named =
        sources.stream().filter(source -> FileScopes.names(file, source.path())).toList();
    Set<String> idle = flagsGiven(own);
    idle.removeAll(flagsTaken(own, named));
    for (String flag : idle) {
      String why =
          named.isEmpty() ? "none of the sources" : "of a kind that takes no " + flag.substring(2);
      warn(flag + " names " + file + ", which is " + why, summary);
    }
  }

  /** The flags that are given for all sources. No FILE names the root. */
  private static Set<String> flagsGiven(ReadOptions options) {
    return ReadSettings.asked(options, Path.of("/")).flags();
  }

  private static Set<String> flagsTaken(ReadOptions options, Collection<FoundSource> sources) {
    return sources.stream().flatMap(source -> source.flagsTaken(options).stream()).collect(toSet());
  }

  private static void warn(String text, SummaryBuilder summary) {
    summary.tell(UserNotice.warning("idle-option", text));
  }
}
