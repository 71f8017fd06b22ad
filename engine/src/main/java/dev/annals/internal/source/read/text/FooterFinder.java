package dev.annals.internal.source.read.text;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UserNotice;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Looks below a table. Notes that cannot be rows are passed over. Lines that may be rows, as totals
 * always may, are kept and get a warning that names {@code --skip-footer}.
 */
final class FooterFinder {
  private static final int MOST_NOTES = 60;
  private static final int SAMPLE_ROWS = 300;
  private static final int SHOWN = 60;
  private static final Pattern LETTER = Pattern.compile("\\p{L}");

  /** How notes begin: "Source: ", "Page 1", "(2 rows", a footnote's mark. */
  private static final Pattern NOTE =
      Pattern.compile(
          "(?i)\\p{L}[\\p{L} ()]{2,30}:(\\s|$)|page \\d|\\(?\\d+"
              + " (rows?|records?)\\b|[*†©#]|\\(?\\d\\) ");

  /**
   * The footer of a file.
   *
   * @param table the file without the notes
   */
  record Footer(TextFile table, List<UserNotice> warnings) {}

  /**
   * A record that is not empty.
   *
   * @param toEnd the lines from its first to the end of the file
   * @param setApart whether an empty line is above it
   */
  private record LastLine(
      TextTail.TailRecord record, List<String> cells, int toEnd, boolean setApart) {
    int firstColumn() {
      return (int) cells.stream().takeWhile(String::isBlank).count();
    }

    String first() {
      return cells.get(firstColumn()).strip();
    }

    boolean beginsAsNote() {
      return NOTE.matcher(first()).lookingAt();
    }
  }

  private final TextFile file;
  private final TextLayout layout;

  /** From the last upwards: the lines that have the shape of notes, and then one that has not. */
  private final List<LastLine> lines = new ArrayList<>();

  /** The first rows, down to that last one. */
  private final List<List<String>> rows = new ArrayList<>();

  private boolean hasAllRows;

  private FooterFinder(TextFile file, TextLayout layout) {
    this.file = file;
    this.layout = layout;
  }

  static Footer find(TextFile file, TextLayout layout) throws IOException {
    FooterFinder finder = new FooterFinder(file, layout);
    if (layout.names().size() == 1 || !finder.readLastLines()) {
      return new Footer(file, List.of());
    }
    finder.readFirstRows();
    return finder.footer();
  }

  /**
   * Warns if {@code --skip-footer} drops an ordinary row, as when it was meant for another file of
   * the run.
   */
  static Optional<UserNotice> doubtSkipping(TextFile file, TextLayout layout) throws IOException {
    FooterFinder finder = new FooterFinder(file, layout);
    if (layout.names().size() == 1 || !finder.readLastLines() || finder.lines.size() > 1) {
      return Optional.empty();
    }
    finder.readFirstRows();
    LastLine last = finder.lines.get(0);
    return finder.isRagged(last) || TotalsRow.isOne(last.cells(), finder.rows, finder.hasAllRows)
        ? Optional.empty()
        : Optional.of(
            warning(
                    "skipped-row",
                    "--skip-footer left out its last row, beginning ",
                    MarkedText.quoted(Phrases.cut(last.first(), SHOWN)),
                    ", which looks like data. If it is, this file needs --skip-footer 0")
                .withRemedy("--skip-footer", "0"));
  }

  /** Returns whether a row was found above the lines that look like notes. */
  private boolean readLastLines() throws IOException {
    List<TextTail.TailRecord> records = TextTail.lastRecords(file, layout.delimiter());
    int toEnd = 0;
    for (int i = 0; i < records.size() && lines.size() < MOST_NOTES; i++) {
      toEnd += records.get(i).lines();
      List<String> cells = cells(records.get(i));
      if (!isEmpty(cells)) {
        boolean setApart = i + 1 < records.size() && isEmpty(cells(records.get(i + 1)));
        lines.add(new LastLine(records.get(i), cells, toEnd, setApart));
        if (!hasShapeOfNote(lines.get(lines.size() - 1))) {
          return true;
        }
      }
    }
    return false;
  }

  private void readFirstRows() throws IOException {
    TextFile above =
        lines.size() == 1 ? file : file.endingAt(lines.get(lines.size() - 2).record().start());
    try (RecordSplitter records = layout.rows(above)) {
      for (long length = 0;
          rows.size() < SAMPLE_ROWS && length < RecordSplitter.MAX_LENGTH;
          length += records.text().length() + 1) {
        if (!records.next()) {
          hasAllRows = true;
          return;
        }
        if (!records.isEmpty()) {
          rows.add(records.cells());
        }
      }
    }
  }

  private Footer footer() {
    List<LastLine> notes = new ArrayList<>(lines.subList(0, lines.size() - 1));
    Collections.reverse(notes);
    Optional<LastLine> sure = notes.stream().filter(this::cannotBeRow).findFirst();
    List<UserNotice> warnings = new ArrayList<>();
    sure.ifPresent(line -> warnings.add(skipped(line)));
    LastLine lastRow = lines.get(lines.size() - 1);
    if (TotalsRow.isOne(lastRow.cells(), rows, hasAllRows)) {
      warnings.add(
          kept("totals-row", "its last row", lastRow, "looks like the totals of the others"));
    } else {
      notes.stream()
          .takeWhile(line -> !sure.equals(Optional.of(line)))
          .filter(
              line -> line.setApart() || (line.beginsAsNote() && !columnHas(line, NOTE.pattern())))
          .findFirst()
          .ifPresent(
              line ->
                  warnings.add(
                      kept("doubtful-footer", "a row at its end", line, "looks like a note")));
    }
    return new Footer(
        sure.map(line -> file.endingAt(line.record().start())).orElse(file), warnings);
  }

  /** Whether a line is words in one cell, or a sentence that its commas have cut into cells. */
  private boolean hasShapeOfNote(LastLine line) {
    List<String> rest =
        line.cells().stream()
            .skip(line.firstColumn() + 1L)
            .filter(cell -> !cell.isBlank())
            .toList();
    boolean isSentence =
        !layout.spaced()
            && line.first().contains(" ")
            && rest.stream().allMatch(cell -> cell.startsWith(" "));
    return LETTER.matcher(line.record().text()).find()
        && (rest.isEmpty() || isSentence || (isRagged(line) && isWorded(line)));
  }

  private boolean isWorded(LastLine line) {
    return line.beginsAsNote()
        && !line.first().equals("#N/A")
        && (file.aligned() || line.first().contains(" ") || line.first().endsWith(":"));
  }

  /** It takes two signs: any one of them is also seen in a sparse row, or in a file cut short. */
  private boolean cannotBeRow(LastLine line) {
    boolean amongNumbers =
        !rows.isEmpty()
            && line.first().contains(" ")
            && columnHas(line, "\\s*-?[0-9]")
            && !columnHas(line, ".*\\p{L}{3}")
            && LETTER.matcher(line.first()).find();
    boolean worded = isWorded(line) && !columnHas(line, NOTE.pattern());
    return Stream.of(isRagged(line), line.setApart(), worded, amongNumbers)
            .filter(sign -> sign)
            .count()
        >= 2;
  }

  private boolean isRagged(LastLine line) {
    return line.cells().size() != layout.names().size();
  }

  /** Whether one of the first rows has a cell that begins so, where the line has its first. */
  private boolean columnHas(LastLine line, String beginning) {
    Pattern pattern = Pattern.compile(beginning);
    int column = line.firstColumn();
    return rows.stream()
        .anyMatch(row -> column < row.size() && pattern.matcher(row.get(column)).lookingAt());
  }

  private List<String> cells(TextTail.TailRecord record) throws IOException {
    String text = record.text().replace('\0', ' ');
    try (RecordSplitter splitter =
        new RecordSplitter(file, new StringReader(text), layout.delimiter())) {
      return splitter.next() ? splitter.cells() : List.of();
    }
  }

  private static boolean isEmpty(List<String> cells) {
    return cells.stream().allMatch(String::isBlank);
  }

  private static UserNotice skipped(LastLine line) {
    return warning(
        "skipped-footer",
        "skipped " + Phrases.count(line.toEnd(), "line") + " below the table, beginning ",
        MarkedText.quoted(Phrases.cut(line.first(), SHOWN)),
        "; --skip-footer sets another number");
  }

  private static UserNotice kept(String kind, String which, LastLine line, String looks) {
    String count = String.valueOf(line.toEnd());
    return warning(
            kind,
            which + ", beginning ",
            MarkedText.quoted(Phrases.cut(line.first(), SHOWN)),
            ", "
                + looks
                + ", and is read as data. Leave it out with --skip-footer "
                + count
                + ", or keep it with --skip-footer 0")
        .withRemedy("--skip-footer", count);
  }
}
