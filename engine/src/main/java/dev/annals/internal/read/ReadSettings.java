package dev.annals.internal.read;

import static java.util.Comparator.comparing;

import dev.annals.ReadOptions;
import dev.annals.SpecialMissing;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The reading options of one source, as its part's footer keeps them. Null is the default. */
public record ReadSettings(
    @Nullable String encoding,
    @Nullable Character delimiter,
    @Nullable Character decimalMark,
    @Nullable List<String> na,
    @Nullable Integer skip,
    @Nullable SpecialMissing specialMissing,
    @Nullable Boolean lowerNames) {

  public static final ReadSettings DEFAULT =
      new ReadSettings(null, null, null, null, null, null, null);

  /** These settings, with those that the options set for the file in their place. */
  public ReadSettings with(ReadOptions options, Path file) {
    Optional<Charset> charset =
        options.fileEncodings().entrySet().stream()
            .filter(entry -> names(entry.getKey(), file))
            .max(comparing(entry -> entry.getKey().length()))
            .map(Map.Entry::getValue)
            .or(options::encoding);
    return new ReadSettings(
        charset.map(Charset::name).orElse(encoding),
        options.delimiter().orElse(delimiter),
        options.decimalMark().orElse(decimalMark),
        options.na().orElse(na),
        options.skip().orElse(skip),
        options.specialMissing().orElse(specialMissing),
        options.lowerNames().orElse(lowerNames));
  }

  /** Whether the FILE of {@code --encoding FILE=NAME} means this file. */
  public static boolean names(String given, Path file) {
    String end = comparable(given).replaceFirst("^(\\.\\.?/|/)+", "");
    return ("/" + comparable(file.toAbsolutePath().normalize().toString())).endsWith("/" + end);
  }

  public Optional<Charset> charset() {
    return Optional.ofNullable(encoding).map(Charset::forName);
  }

  private static String comparable(String path) {
    return path.replace('\\', '/').toLowerCase(Locale.ROOT);
  }
}
