package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.source.read.text.SampledLine.column;
import static dev.annals.internal.source.read.text.SampledLine.isNumber;
import static dev.annals.internal.source.read.text.SampledLine.isValue;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the delimiter and the header from the first records, accounting for every line above it.
 */
final class LayoutFinder {
  /** In a tie the earlier wins: commas are common in cells, and the others are not. */
  private static final String DELIMITERS = "\t;|,";

  private static final int TITLE_SHOWN = 60;
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([\\t -~])\"?");
  private static final Pattern OTHER_DELIMITER = Pattern.compile("[\t;|]|, |,$");

  private LayoutFinder() {}

  static TextLayout find(TextFile file, ReadSettings settings) throws IOException {
    long skip = settings.get(ReadSetting.SKIP).orElse(0);
    String delimiters = file.grid() == null ? DELIMITERS : ",";
    DelimiterTrial comma = DelimiterTrial.of(file, ',', skip);
    Matcher hint = EXCEL_HINT.matcher(comma.firstLine().text());
    if (hint.matches() && file.grid() == null) {
      delimiters = hint.group(1);
      skip = comma.firstLine().number();
    }
    delimiters = settings.get(ReadSetting.DELIMITER).map(String::valueOf).orElse(delimiters);
    DelimiterTrial chosen =
        delimiters.length() == 1
            ? withGiven(file, delimiters.charAt(0), skip)
            : withLikeliest(file, comma, skip);
    if (settings.has(ReadSetting.COL_NAMES)) {
      return new TextLayout(
          chosen.delimiter(),
          skip,
          false,
          settings.get(ReadSetting.COL_NAMES).orElseThrow(),
          false,
          chosen.aligned(),
          chosen.hasBrokenLines(),
          chosen.charactersPerRow(),
          List.of());
    }
    return layout(chosen, settings.has(ReadSetting.SKIP) ? 0 : HeaderFinder.indexIn(chosen));
  }

  /** A space as the delimiter stands for a run of spaces, if the lines agree better that way. */
  private static DelimiterTrial withGiven(TextFile file, char delimiter, long skip)
      throws IOException {
    DelimiterTrial given = DelimiterTrial.of(file, delimiter, skip);
    if (delimiter != ' ' || (given.agreement() == 1 && !given.firstLine().cells().contains(""))) {
      return given;
    }
    DelimiterTrial runs = DelimiterTrial.of(file.aligned(true), ' ', skip);
    return runs.agreement() > given.agreement() || runs.agreement() == 1 ? runs : given;
  }

  /** Tries the usual delimiters, and then runs of spaces if the first line is still one cell. */
  private static DelimiterTrial withLikeliest(TextFile file, DelimiterTrial comma, long skip)
      throws IOException {
    DelimiterTrial best = null;
    for (int i = 0; i < DELIMITERS.length(); i++) {
      DelimiterTrial trial = DelimiterTrial.of(file, DELIMITERS.charAt(i), skip);
      if (trial.isTable() && (best == null || trial.beats(best))) {
        best = trial;
      }
    }
    DelimiterTrial chosen =
        isOneColumnOfNumbers(comma)
            ? DelimiterTrial.of(file, ';', skip)
            : requireNonNullElse(best, comma);
    if (chosen.firstLine().cells().size() != 1) {
      return chosen;
    }
    DelimiterTrial spaces = DelimiterTrial.of(file.aligned(true), ' ', skip);
    return isPartedBySpaces(spaces) ? spaces : chosen;
  }

  /**
   * Whether all lines have the same number of words, and some column of them is all values. With
   * only two words both must be, since "Main 12" may be one cell.
   */
  private static boolean isPartedBySpaces(DelimiterTrial spaces) {
    List<SampledLine> rows = spaces.linesBelow(0);
    long ofValues =
        IntStream.range(0, spaces.width())
            .filter(
                i ->
                    column(rows, i)
                        .allMatch(cell -> isValue(cell) || cell.equals("NA") || cell.equals(".")))
            .count();
    return spaces.agreement() == 1
        && !rows.isEmpty()
        && ofValues >= (spaces.width() == 2 ? 2 : 1)
        && rows.stream().noneMatch(row -> OTHER_DELIMITER.matcher(row.text()).find());
  }

  /** Whether the file is one name above numbers, in which {@code 1,5} is one cell. */
  private static boolean isOneColumnOfNumbers(DelimiterTrial comma) {
    List<SampledLine> rows = comma.linesBelow(0);
    return comma.firstLine().text().matches("[^,;|\t]*")
        && rows.stream().anyMatch(row -> row.cells().size() == 2)
        && rows.stream()
            .allMatch(
                row ->
                    row.cells().size() <= 2 && (row.text().equals("NA") || isNumber(row.text())));
  }

  private static TextLayout layout(DelimiterTrial trial, int index) {
    SampledLine header = trial.lines().get(index);
    if (header.flawed()) {
      throw new UnreadableSource(
          "the header on line "
              + header.number()
              + " has a stray quote, or is too long. If it is a title, pass it over with --skip");
    }
    List<UserNotice> warnings = new ArrayList<>();
    if (index > 0) {
      String title = trial.firstLine().first();
      warnings.add(
          warning(
              "skipped-title",
              "skipped "
                  + Phrases.count(header.number() - 1, "line")
                  + " above the header, beginning ",
              MarkedText.quoted(Phrases.cut(title, TITLE_SHOWN)),
              "; --skip sets another number"));
    }

    String[] written = header.text().split(Pattern.quote(String.valueOf(trial.delimiter())));
    boolean spaced =
        written.length > 1 && Stream.of(written).skip(1).allMatch(name -> name.startsWith(" "));

    HeaderDoubts.of(header, trial.linesBelow(index), spaced).ifPresent(warnings::add);
    return new TextLayout(
        trial.delimiter(),
        header.number() - 1,
        true,
        header.cells().stream().map(String::strip).toList(),
        spaced,
        trial.aligned(),
        trial.hasBrokenLines(),
        trial.charactersPerRow(),
        warnings);
  }
}
