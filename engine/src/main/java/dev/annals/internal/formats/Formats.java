package dev.annals.internal.formats;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.annals.internal.read.Format;
import dev.annals.internal.read.parquet.ParquetFormat;
import dev.annals.internal.read.sas.SasFormat;
import dev.annals.internal.read.text.TextFormat;
import dev.annals.internal.report.BadInput;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The formats that Annals reads. A new one is a package under {@code read} and a line here. */
public final class Formats {
  /** Best-typed first. */
  private static final List<Format> ALL =
      List.of(new SasFormat(), new ParquetFormat(), new TextFormat());

  public static final Comparator<Format> BEST_TYPED_FIRST = comparing(ALL::indexOf);

  private Formats() {}

  public static Optional<Format> of(Path file) {
    String extension = extension(file);
    return ALL.stream().filter(format -> format.extensions().contains(extension)).findAny();
  }

  public static Format require(Path file) {
    return of(file)
        .orElseThrow(
            () -> new BadInput("this is not a kind of file that Annals reads: " + extensions()));
  }

  public static List<String> kinds() {
    return ALL.stream().map(Format::kind).toList();
  }

  public static String extensions() {
    return ALL.stream().flatMap(format -> format.extensions().stream()).collect(joining(", "));
  }

  /** In lower case and with its dot, or empty. */
  public static String extension(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return name.contains(".") ? name.substring(name.lastIndexOf('.')) : "";
  }
}
