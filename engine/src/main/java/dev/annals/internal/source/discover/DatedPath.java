package dev.annals.internal.source.discover;

import dev.annals.internal.base.io.RegisterNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A path with a date that may be the time of its rows, as in {@code GEIH Enero 2025/Ocupados.csv},
 * or of its delivery, as in {@code December_2023/t_adm.csv}.
 *
 * @param asPeriod where the source goes if the date is that of its rows
 * @param asDelivery where it goes if the date is that of its delivery
 * @param folder the folder that has the date, or null if the file's own name has it
 */
public record DatedPath(
    SourcePlacement asPeriod, SourcePlacement asDelivery, @Nullable Path folder, Hint hint) {

  /** What the path alone says of its date. */
  public enum Hint {
    /** It is laid out by time, as {@code 2025/Enero/} and {@code bef_2019/bef.csv} are. */
    PERIOD,
    /** It names a month or a quarter, so a series of them can tell. */
    SERIES,
    NOTHING,
    /** It has a word such as "delivery". */
    DELIVERY
  }

  private static final int SHORTEST_SERIES = 3;
  private static final Pattern SHORT_YEAR = Pattern.compile("[-_. ]?(\\d\\d)(?!\\d)");
  private static final Pattern WITHIN_YEAR = Pattern.compile("(\\d{4})([QK]?)(\\d\\d?)");

  /** Short names of months that folders more often have for other reasons. */
  private static final Set<String> EVERYDAY_WORDS = Set.of("out", "set", "gen", "des", "mag");

  private static final Pattern DELIVERY_WORD =
      Pattern.compile(
          "(?<!\\p{L})(re|gen|ny|nach)?(deliver|lever(ing|an)|lieferung|entrega|livraison|consegna"
              + "|updat|opdat|oppdat|uppdat|actualiz|release|extra[ck]t|udtr(\u00e6|ae)k|uttrekk"
              + "|download|received|modtaget|mottatt|backup|revis|correct|version)");

  /** Returns nothing if the path has no such date, or its period is already clear. */
  public static Optional<DatedPath> of(SourceName name) {
    SourcePlacement plain = name.placement();
    Optional<PeriodWord> word = PeriodWord.in(name.text());
    if (plain.period() != null && (word.isEmpty() || YearInName.of(name.text()).isPresent())) {
      return Optional.empty();
    }
    return word.filter(PeriodWord::isPlain)
        .flatMap(found -> inName(name, found))
        .or(() -> inFolders(name, plain))
        .or(() -> word.flatMap(found -> inName(name, found)));
  }

  /** Whether these paths have three months or quarters in a row. */
  static boolean isSeries(List<DatedPath> paths) {
    Set<Integer> steps =
        paths.stream()
            .filter(path -> path.hint == Hint.SERIES)
            .map(path -> WITHIN_YEAR.matcher(String.valueOf(path.asPeriod.period())))
            .filter(Matcher::matches)
            .map(
                period ->
                    Integer.parseInt(period.group(1)) * (period.group(2).isEmpty() ? 12 : 4)
                        + Integer.parseInt(period.group(3)))
            .collect(Collectors.toSet());
    return steps.size() >= SHORTEST_SERIES
        && steps.stream().anyMatch(step -> steps.contains(step + 1) && steps.contains(step + 2));
  }

  /** The period, or else the year. */
  public String date() {
    return String.valueOf(asPeriod.period() == null ? asPeriod.year() : asPeriod.period());
  }

  private static Optional<DatedPath> inName(SourceName name, PeriodWord word) {
    SourceName left = name.without(word.span());
    Optional<YearInName> own = YearInName.of(left.text());
    Optional<Integer> year = own.or(() -> yearOf(name.folders())).map(YearInName::year);
    Matcher shortYear =
        SHORT_YEAR.matcher(name.text()).region(word.span().end(), name.text().length());
    if (own.isEmpty() && shortYear.lookingAt()) {
      int written = YearInName.ofDigits(shortYear.group(1));
      if (year.orElse(written) == written) {
        year = Optional.of(written);
        left = name.without(new NameSpan(word.span().start(), shortYear.end()));
      }
    }
    if (year.isEmpty()) {
      return Optional.empty();
    }
    SourceName undated =
        own.isEmpty() ? left : left.without(new NameSpan(own.get().start(), own.get().end()));
    SourcePlacement asPeriod = left.placement();
    return Optional.of(
        new DatedPath(
            asPeriod.at(year.get(), word.period(year.get())),
            undated.placement().in(asPeriod.register()),
            null,
            hint(name.text(), word.isPlain() ? Hint.SERIES : Hint.NOTHING)));
  }

  private static Optional<DatedPath> inFolders(SourceName name, SourcePlacement plain) {
    List<Path> folders = name.folders();
    for (int i = 0; i < folders.size(); i++) {
      Path folder = folders.get(i);
      String text = PartitionFolders.stem(folder);
      Optional<YearInName> year = yearOf(folders.subList(i, folders.size()));
      Optional<PeriodWord> word = text.contains("=") ? Optional.empty() : PeriodWord.in(text);
      if (year.isPresent() && (word.isPresent() || YearInName.of(text).isPresent())) {
        int number = year.get().year();
        String period = word.map(found -> found.period(number)).orElse(year.get().period());
        boolean adds = plain.year() == null || (plain.year() == number && period != null);
        return adds
            ? Optional.of(
                new DatedPath(
                    ofFolder(name, plain, folders.subList(i, folders.size())).at(number, period),
                    plain,
                    folder,
                    folderHint(name, folder, word.orElse(null))))
            : Optional.empty();
      }
    }
    return Optional.empty();
  }

  /** A file without a name of its own takes that of the nearest folder that is not only a date. */
  private static SourcePlacement ofFolder(
      SourceName name, SourcePlacement plain, List<Path> folders) {
    return !name.text().isEmpty()
        ? plain
        : folders.stream()
            .map(folder -> undated(PartitionFolders.stem(folder)))
            .filter(text -> !text.isEmpty())
            .findFirst()
            .map(plain::in)
            .orElse(plain);
  }

  private static Hint folderHint(SourceName name, Path folder, @Nullable PeriodWord word) {
    String text = PartitionFolders.stem(folder);
    Optional<YearInName> own = YearInName.of(text);
    boolean isUnderItsYear =
        word != null
            && word.isPlain()
            && own.isEmpty()
            && !EVERYDAY_WORDS.contains(PeriodWord.folded(text))
            && undated(text).isEmpty()
            && YearInName.whole(
                    PartitionFolders.stem(folder.getParent()), ShortRanges.UNLESS_A_MONTH)
                .isPresent()
            && YearInName.of(name.text()).isEmpty();
    boolean namesTheFile =
        word == null
            && !name.text().isEmpty()
            && undated(text).equals(RegisterNames.clean(name.text()));
    if (isUnderItsYear || namesTheFile) {
      return Hint.PERIOD;
    }
    boolean isWithinYear = word != null ? word.isPlain() : own.orElseThrow().period() != null;
    Path parent = folder.getParent();
    boolean isBelowInput = name.folders().contains(parent) && !Objects.equals(parent, name.input());
    return hint(
        isBelowInput ? PartitionFolders.stem(parent) + " " + text : text,
        isWithinYear ? Hint.SERIES : Hint.NOTHING);
  }

  private static Hint hint(String text, Hint otherwise) {
    return DELIVERY_WORD.matcher(PeriodWord.folded(text)).find() ? Hint.DELIVERY : otherwise;
  }

  private static String undated(String text) {
    String left = PeriodWord.in(text).map(word -> word.span().cut(text)).orElse(text);
    return YearInName.of(left).map(year -> year.remainder(left)).orElse(RegisterNames.clean(left));
  }

  private static Optional<YearInName> yearOf(List<Path> folders) {
    return folders.stream()
        .flatMap(folder -> YearInName.of(PartitionFolders.stem(folder)).stream())
        .findFirst();
  }
}
