package dev.annals.internal.run;

import static dev.annals.internal.base.message.UserNotice.failure;

import dev.annals.OutputFormat;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.PathNaming;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.store.files.StoreLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The output of each source of a conversion file by file: its path within its input, with another
 * extension.
 */
final class PerFileTargets {
  private final List<Path> inputs;
  private final Path folder;
  private final OutputFormat format;
  private final Path realFolder;
  private final boolean holdsAnInput;

  PerFileTargets(List<Path> inputs, Path folder, OutputFormat format) {
    this.inputs = inputs;
    this.folder = folder;
    this.format = format;
    this.realFolder = real(folder);
    this.holdsAnInput = inputs.stream().anyMatch(input -> real(input).startsWith(realFolder));
  }

  /** An output folder among the inputs is not read back in. */
  boolean isOutput(Path path) {
    return !holdsAnInput && real(path).startsWith(realFolder);
  }

  /** The output of each source. A source fails if its output is that of another, or an input. */
  Map<FoundSource, Path> of(List<FoundSource> sources, SummaryBuilder summary) {
    // Windows and macOS take names that differ only in case for one.
    Map<String, List<FoundSource>> rivals =
        sources.stream().collect(Collectors.groupingBy(source -> folded(of(source))));
    Set<Path> read =
        sources.stream().map(source -> real(source.location())).collect(Collectors.toSet());

    Map<FoundSource, Path> targets = new LinkedHashMap<>();
    for (FoundSource source : sources) {
      Path target = of(source);
      List<String> others =
          rivals.getOrDefault(folded(target), List.of()).stream()
              .filter(other -> !other.equals(source))
              .map(other -> other.path().toString())
              .toList();
      if (!others.isEmpty()) {
        summary.fail(
            source.path(),
            failure(
                "same-output",
                Phrases.some(others),
                " would be written to ",
                target,
                " too. Convert them to different folders"));
      } else if (read.contains(real(target)) || isAmongInputs(target)) {
        summary.fail(
            source.path(),
            failure(
                "output-is-input",
                target,
                " is one of the inputs, and is never written over. Name another folder with -o"));
      } else {
        targets.put(source, target);
      }
    }
    return targets;
  }

  private Path of(FoundSource source) {
    Path within =
        inputs.stream()
            .filter(input -> isWithin(source.path(), input))
            .findFirst()
            .map(input -> input.toAbsolutePath().relativize(source.path().toAbsolutePath()))
            .orElse(source.path().getFileName());
    Path target = folder;
    for (int i = 0; i < within.getNameCount() - 1; i++) {
      Path name = within.getName(i);
      target =
          target.resolve(
              FormatRegistry.extension(name).equals(".zip")
                  ? PathNaming.stem(name)
                  : name.toString());
    }
    return target.resolve(PathNaming.stem(within) + format.extension());
  }

  private static boolean isWithin(Path file, Path input) {
    return file.toAbsolutePath().startsWith(input.toAbsolutePath())
        && !file.toAbsolutePath().equals(input.toAbsolutePath());
  }

  /** Whether the target is a file in an input folder, even one that is not read. */
  private boolean isAmongInputs(Path target) {
    return Files.exists(target)
        && !isOutput(target)
        && inputs.stream().anyMatch(input -> real(target).startsWith(real(input)));
  }

  private static String folded(Path path) {
    return path.normalize().toString().toLowerCase(Locale.ROOT);
  }

  private static Path real(Path path) {
    return StoreLayout.at(path).root();
  }
}
