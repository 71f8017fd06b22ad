package dev.annals.internal.source.read;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.annals.ReadOptions;
import dev.annals.SpecialMissing;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The reading options of one source, as its part's footer keeps them. Null is the default.
 *
 * @param catalogs the names and checksums of the SAS catalogs that it was read with
 */
public record ReadSettings(
    @Nullable String encoding,
    @Nullable Character delimiter,
    @Nullable Boolean quotes,
    @Nullable Character decimalMark,
    @Nullable List<String> na,
    @Nullable Integer skip,
    @Nullable List<String> colNames,
    @Nullable String sheet,
    @Nullable SpecialMissing specialMissing,
    @Nullable Boolean lowerNames,
    @Nullable String catalogs,
    @Nullable TypingSettings typing) {

  public static final ReadSettings DEFAULT =
      new ReadSettings(null, null, null, null, null, null, null, null, null, null, null, null);

  /** These settings, with those that the options set for the file in their place. */
  public ReadSettings with(ReadOptions options, Path file, @Nullable String catalogsBeside) {
    Optional<Charset> charset =
        options.fileEncodings().entrySet().stream()
            .filter(entry -> names(entry.getKey(), file))
            .max(comparing(entry -> entry.getKey().length()))
            .map(Map.Entry::getValue)
            .or(options::encoding);
    TypingSettings types = types().with(options.typing());
    return new ReadSettings(
        charset.map(Charset::name).orElse(encoding),
        options.delimiter().orElse(delimiter),
        options.quotes().orElse(quotes),
        options.decimalMark().orElse(decimalMark),
        options.na().orElse(na),
        options.skip().orElse(skip),
        options
            .colNames()
            .map(names -> names.isEmpty() ? null : names)
            .orElse(options.colNames().isPresent() ? null : colNames),
        options.sheet().orElse(sheet),
        options.specialMissing().orElse(specialMissing),
        options.lowerNames().orElse(lowerNames),
        catalogsBeside == null ? catalogs : catalogsBeside,
        types.equals(TypingSettings.NONE) ? null : types);
  }

  /** Without those that do not affect a format, so that a change to them reads no file again. */
  public ReadSettings only(Set<ReadSetting> relevant) {
    boolean cells = relevant.contains(ReadSetting.CELLS);
    boolean typed = cells || types().infer() != null || types().colTypes() != null;
    return new ReadSettings(
        relevant.contains(ReadSetting.ENCODING) ? encoding : null,
        relevant.contains(ReadSetting.DELIMITER) ? delimiter : null,
        relevant.contains(ReadSetting.DELIMITER) ? quotes : null,
        typed ? decimalMark : null,
        typed ? na : null,
        cells ? skip : null,
        cells ? colNames : null,
        relevant.contains(ReadSetting.SHEET) ? sheet : null,
        relevant.contains(ReadSetting.SPECIAL_MISSING) ? specialMissing : null,
        lowerNames,
        relevant.contains(ReadSetting.CATALOGS) ? catalogs : null,
        typed ? typing : null);
  }

  /**
   * Whether the FILE of {@code --encoding FILE=NAME} means this file, or the archive that it is in.
   */
  public static boolean names(String given, Path file) {
    String end = "/" + comparable(given).replaceFirst("^(\\.\\.?/|/)+", "");
    String path = "/" + comparable(file.toAbsolutePath().normalize().toString());
    return path.endsWith(end) || (end.endsWith(".zip") && path.contains(end + "/"));
  }

  /** The flags that give those of them that are set. */
  public Set<String> flags() {
    Map<String, @Nullable Object> all = new LinkedHashMap<>();
    all.put("--delimiter", delimiter);
    all.put("--no-quotes", quotes);
    all.put("--decimal-mark", decimalMark);
    all.put("--na", na);
    all.put("--skip", skip);
    all.put("--col-names", colNames);
    all.put("--sheet", sheet);
    all.put("--guess-rows", types().guessRows());
    all.put("--guess-integer", types().guessInteger());
    all.put("--auto-factor", types().autoFactor());
    all.put("--true-values", types().trueValues());
    all.put("--false-values", types().falseValues());
    all.put("--grouping-mark", types().groupingMark());
    all.values().removeIf(Objects::isNull);
    return all.keySet();
  }

  /** With its cells as the file has them. */
  public ReadSettings untyped() {
    return new ReadSettings(
        encoding,
        delimiter,
        quotes,
        decimalMark,
        na,
        skip,
        colNames,
        sheet,
        specialMissing,
        lowerNames,
        catalogs,
        null);
  }

  public Optional<Charset> charset() {
    return Optional.ofNullable(encoding).map(Charset::forName);
  }

  /** The decimal mark, unless the cells show another. */
  public char decimalPoint() {
    return requireNonNullElse(
        decimalMark, Character.valueOf('.').equals(types().groupingMark()) ? ',' : '.');
  }

  public TypingSettings types() {
    return requireNonNullElse(typing, TypingSettings.NONE);
  }

  /** The cells beside the empty one that mean missing. */
  public List<String> missingCells() {
    return requireNonNullElse(na, List.of("NA")).stream()
        .filter(spelling -> !spelling.isEmpty())
        .distinct()
        .toList();
  }

  /** Whether those cells mean missing in quotes too, as they do when the user names them. */
  public boolean quotedNa() {
    return na != null;
  }

  private static String comparable(String path) {
    return path.replace('\\', '/').toLowerCase(Locale.ROOT);
  }
}
