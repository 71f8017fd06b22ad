package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the delimiter and the header from the first records, accounting for every line above it.
 */
final class LayoutFinder {
  /** In a tie the earlier wins: commas are common in cells, and the others are not. */
  private static final String DELIMITERS = "\t;|,";

  private static final int RECORDS = 100;
  private static final int SHOWN = 60;
  private static final Pattern EXCEL_HINT = Pattern.compile("(?i)\"?sep=([\\t -~])\"?");
  private static final Pattern NUMBER = Pattern.compile("\\s*-?[0-9][0-9.,]*\\s*");
  private static final Pattern VALUE = Pattern.compile("\\s*-?[0-9][-0-9.,/: T]*");
  private static final Pattern OTHER_DELIMITER = Pattern.compile("[\t;|]|, |,$");
  private static final Pattern RUN_OF_SPACES = Pattern.compile("\\S {2,}\\S");
  private static final Pattern DIGIT = Pattern.compile("[0-9]");
  private static final Pattern YEAR = Pattern.compile("\\s*(19|20)[0-9]{2}\\s*");

  private record Line(long number, String text, List<String> cells, boolean flawed) {
    /** Its width without the empty cells at its end, with which a spreadsheet pads a title. */
    int filled() {
      int filled = cells.size();
      while (filled > 0 && cells.get(filled - 1).isBlank()) {
        filled--;
      }
      return filled;
    }

    /** Whether it could name columns: it holds no number other than a year. */
    boolean isNames() {
      return cells.stream()
          .noneMatch(cell -> NUMBER.matcher(cell).matches() && !YEAR.matcher(cell).matches());
    }

    /** Whether it is one cell of several words. */
    boolean isProse() {
      return isAlone() && first().contains(" ");
    }

    /** Whether just one cell holds anything. A sheet's title need not be in its first column. */
    boolean isAlone() {
      return cells.stream().filter(cell -> !cell.isBlank()).count() == 1;
    }

    String first() {
      return cells.stream()
          .map(String::strip)
          .filter(cell -> !cell.isEmpty())
          .findFirst()
          .orElse("");
    }
  }

  /** The first records under one delimiter, their commonest width, and how many have it. */
  private record Trial(
      char delimiter, boolean aligned, List<Line> lines, int width, long agreeing) {
    /**
     * A wrong delimiter does not see the quotes, and so finds more lines where cells span several.
     */
    double agreement() {
      return (double) agreeing / lines.size();
    }

    /**
     * In a tie, a delimiter that splits quoted cells loses: it leaves their quotes in the cells.
     */
    boolean beats(Trial other) {
      return agreement() == other.agreement()
          ? cellsWithQuotes() < other.cellsWithQuotes()
          : agreement() > other.agreement();
    }

    private long cellsWithQuotes() {
      return lines.stream()
          .flatMap(line -> line.cells().stream())
          .filter(cell -> cell.contains("\""))
          .count();
    }

    boolean hasBrokenLines() {
      return lines.stream()
          .anyMatch(line -> line.text().indexOf('\n') >= 0 || line.text().indexOf('\r') >= 0);
    }

    long charactersPerRow() {
      return lines.stream().mapToLong(line -> line.text().length()).sum() / lines.size();
    }

    boolean isTable() {
      return width > 1
          && (lines.get(0).cells().size() == width
              || (agreeing > 1 && agreeing * 4 > lines.size()));
    }
  }

  private LayoutFinder() {}

  static TextLayout find(TextFile file, ReadSettings settings) throws IOException {
    long skip = settings.get(ReadSetting.SKIP).orElse(0);
    String delimiters = file.grid() == null ? DELIMITERS : ",";
    Trial comma = trial(file, ',', skip);
    Matcher hint = EXCEL_HINT.matcher(comma.lines().get(0).text());
    if (hint.matches() && file.grid() == null) {
      delimiters = hint.group(1);
      skip = comma.lines().get(0).number();
    }
    delimiters = settings.get(ReadSetting.DELIMITER).map(String::valueOf).orElse(delimiters);
    Trial best = null;
    for (int i = 0; i < delimiters.length(); i++) {
      Trial trial = trial(file, delimiters.charAt(i), skip);
      if (delimiters.length() == 1 || (trial.isTable() && (best == null || trial.beats(best)))) {
        best = trial;
      }
    }
    if (delimiters.length() > 1 && isOneColumnOfNumbers(comma)) {
      best = trial(file, ';', skip);
    }
    Trial chosen = best == null ? comma : best;
    boolean maySplitAtSpaces =
        delimiters.equals(" ")
            ? chosen.agreement() < 1 || chosen.lines().get(0).cells().contains("")
            : delimiters.length() > 1 && chosen.lines().get(0).cells().size() == 1;
    if (maySplitAtSpaces) {
      Trial spaces = trial(file.aligned(true), ' ', skip);
      chosen =
          (delimiters.equals(" ")
                  ? spaces.agreement() > chosen.agreement() || spaces.agreement() == 1
                  : isPartedBySpaces(spaces))
              ? spaces
              : chosen;
    }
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
    return layout(chosen, !settings.has(ReadSetting.SKIP) ? header(chosen) : 0);
  }

  /**
   * Whether all lines have as many words, and those are not one cell each, as "Main 12" may be: a
   * column is all values or, with only two words, both are.
   */
  private static boolean isPartedBySpaces(Trial spaces) {
    List<Line> rows = spaces.lines().subList(1, spaces.lines().size());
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
  private static boolean isOneColumnOfNumbers(Trial comma) {
    List<Line> rows = comma.lines().subList(1, comma.lines().size());
    return comma.lines().get(0).text().matches("[^,;|\t]*")
        && rows.stream().anyMatch(row -> row.cells().size() == 2)
        && rows.stream()
            .allMatch(
                row ->
                    row.cells().size() <= 2
                        && (row.text().equals("NA") || NUMBER.matcher(row.text()).matches()));
  }

  private static Trial trial(TextFile file, char delimiter, long skip) throws IOException {
    List<Line> lines = new ArrayList<>();
    try (RecordSplitter records = file.records(delimiter)) {
      records.skipLines(skip);
      for (long length = 0;
          lines.size() < RECORDS && length < RecordSplitter.MAX_LENGTH && records.next(); ) {
        if (!records.isEmpty()) {
          lines.add(
              new Line(
                  records.line(),
                  records.text().toString(),
                  records.cells(),
                  records.flaw() != null));
          length += records.text().length();
        }
      }
    }
    if (lines.isEmpty()) {
      throw new UnreadableSource(
          skip == 0
              ? "the file is empty but for blank lines or zero bytes, so it is not a text table"
              : "nothing follows the " + Phrases.count(skip, "line") + " to skip");
    }
    Map<Integer, Long> widths =
        lines.stream()
            .filter(line -> !line.flawed() && line.cells().size() > 1)
            .collect(
                groupingBy(line -> line.cells().size(), LinkedHashMap::new, Collectors.counting()));
    return widths.entrySet().stream()
        .max(Map.Entry.comparingByValue())
        .map(
            commonest ->
                new Trial(
                    delimiter, file.aligned(), lines, commonest.getKey(), commonest.getValue()))
        .orElse(new Trial(delimiter, file.aligned(), lines, 1, 0));
  }

  /**
   * Lines are a title only if they do not look like the table and something shows that the next is
   * its header. Otherwise the first line is the header, and rows that do not fit it fail the file.
   */
  private static int header(Trial trial) {
    List<Line> lines = trial.lines();
    int index = 0;
    while (index + 1 < lines.size() && mayBeTitle(lines.get(index), lines.get(index + 1), trial)) {
      index++;
    }
    if (index == 0 || !trial.isTable() || lines.get(index).cells().size() != trial.width()) {
      return 0;
    }
    Line header = lines.get(index);
    List<Line> rows = lines.subList(index + 1, lines.size());
    boolean setApart = header.number() > lines.get(index - 1).number() + 1;
    boolean isProse = lines.get(0).isProse() && !header.text().contains(trial.delimiter() + " ");
    boolean beginsWithName = !NUMBER.matcher(header.cells().get(0)).matches();
    return (header.isNames() && headsValues(header, rows))
            || ((setApart || isProse) && (header.isNames() || beginsWithName))
        ? index
        : 0;
  }

  private static boolean mayBeTitle(Line line, Line next, Trial trial) {
    String inSentence = trial.delimiter() + " ";
    boolean narrow =
        line.cells().size() < trial.width() && line.filled() <= Math.max(2, trial.width() / 2);
    return line.filled() == 1
        || (line.isProse() && !next.isAlone() && trial.width() > 2 && next.isNames())
        || narrow
        || isDatedTitle(line, next)
        || (line.filled() == 2
            && line.text().contains(inSentence)
            && !next.text().contains(inSentence)
            && next.isNames());
  }

  /** Whether a line has gaps and a date, as a report's heading has, above a full line of names. */
  private static boolean isDatedTitle(Line line, Line next) {
    return line.cells().stream().anyMatch(String::isBlank)
        && !line.cells().get(0).isBlank()
        && !isValue(line.cells().get(0))
        && line.cells().stream().anyMatch(cell -> isValue(cell) && !NUMBER.matcher(cell).matches())
        && next.cells().stream().noneMatch(cell -> cell.isBlank() || isValue(cell));
  }

  /** Whether some column has digits in most rows, and none in the header or only a year. */
  private static boolean headsValues(Line header, List<Line> rows) {
    for (int i = 0; i < header.cells().size(); i++) {
      String name = header.cells().get(i);
      List<String> cells = column(rows, i).filter(cell -> !cell.isBlank()).toList();
      Predicate<String> isValue =
          DIGIT.matcher(name).find()
              ? cell -> NUMBER.matcher(cell).matches() && !YEAR.matcher(cell).matches()
              : DIGIT.asPredicate();
      if (!name.isBlank() && cells.stream().filter(isValue).count() * 2 > cells.size()) {
        return true;
      }
    }
    return false;
  }

  /** Why the header may not be what it is taken for. */
  private static Optional<UserNotice> doubt(Line header, List<Line> rows) {
    String its = "its header, line " + header.number() + ", ";
    if (header.cells().stream().allMatch(NUMBER.asMatchPredicate()) || isLike(header, rows)) {
      return Optional.of(
          warning(
              "header-like-data",
              its + "looks like a row of data. If it is one, name the columns with --col-names"));
    }
    if (rows.size() > 1
        && (header.cells().stream().filter(String::isBlank).count() > 1
            || header.filled() < header.cells().size())
        && rows.get(0).cells().stream()
            .noneMatch(cell -> cell.isBlank() || (isValue(cell) && !YEAR.matcher(cell).matches()))
        && headsValues(rows.get(0), rows.subList(1, rows.size()))) {
      String skip = String.valueOf(rows.get(0).number() - 1);
      return Optional.of(
          warning(
                  "doubtful-header",
                  its
                      + "has gaps, and the next line looks like names. If those are the names, use"
                      + " --skip "
                      + skip)
              .withRemedy("--skip", skip));
    }
    return header.cells().size() == 1 ? doubtOfOneColumn(header, rows) : Optional.empty();
  }

  private static Optional<UserNotice> doubtOfUnits(Line header, List<Line> rows, boolean spaced) {
    return rows.isEmpty() || !UnitsRow.isOne(rows.stream().map(Line::cells).toList())
        ? Optional.empty()
        : Optional.of(UnitsRow.notice(rows.get(0).number(), header.cells(), spaced));
  }

  private static Optional<UserNotice> doubtOfOneColumn(Line header, List<Line> rows) {
    int words = words(header).size();
    boolean isAligned =
        2 * rows.stream().filter(row -> RUN_OF_SPACES.matcher(row.text()).find()).count()
            > rows.size();
    boolean isSpaced =
        words > 1
            && !rows.isEmpty()
            && rows.stream()
                .map(LayoutFinder::words)
                .allMatch(
                    row -> row.size() == words && row.stream().anyMatch(LayoutFinder::isValue));
    String advice =
        "it is read as one column. If spaces part its cells, use --delimiter ' '. If its columns"
            + " have fixed widths, give them with --layout";
    return isSpaced || isAligned
        ? Optional.of(warning("doubtful-delimiter", advice).withRemedy("--delimiter", " "))
        : Optional.empty();
  }

  /** Whether a line has numbers or dates, not only years, and in each column where the rows do. */
  private static boolean isLike(Line line, List<Line> rows) {
    List<String> cells = line.cells();
    return cells.stream().anyMatch(cell -> isValue(cell) && !YEAR.matcher(cell).matches())
        && !rows.isEmpty()
        && IntStream.range(0, cells.size())
            .filter(i -> !cells.get(i).isBlank() && !cells.get(i).equals("NA"))
            .allMatch(
                i -> isValue(cells.get(i)) == column(rows, i).anyMatch(LayoutFinder::isValue));
  }

  private static Stream<String> column(List<Line> rows, int index) {
    return rows.stream()
        .filter(row -> index < row.cells().size())
        .map(row -> row.cells().get(index));
  }

  static boolean isValue(String cell) {
    return VALUE.matcher(cell).matches();
  }

  private static List<String> words(Line line) {
    return List.of(line.text().strip().split(" +"));
  }

  private static TextLayout layout(Trial trial, int index) {
    Line header = trial.lines().get(index);
    if (header.flawed()) {
      throw new UnreadableSource(
          "the header on line "
              + header.number()
              + " has a stray quote, or is too long. If it is a title, pass it over with --skip");
    }
    List<UserNotice> warnings = new ArrayList<>();
    if (index > 0) {
      String title = trial.lines().get(0).first();
      warnings.add(
          warning(
              "skipped-title",
              "skipped "
                  + Phrases.count(header.number() - 1, "line")
                  + " above the header, beginning ",
              MarkedText.quoted(Phrases.cut(title, SHOWN)),
              "; --skip sets another number"));
    }

    String[] written = header.text().split(Pattern.quote(String.valueOf(trial.delimiter())));
    boolean spaced =
        written.length > 1 && Stream.of(written).skip(1).allMatch(name -> name.startsWith(" "));
    List<Line> rows = trial.lines().subList(index + 1, trial.lines().size());
    doubt(header, rows).or(() -> doubtOfUnits(header, rows, spaced)).ifPresent(warnings::add);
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
