package dev.annals.internal.source.read.typing;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.source.read.text.PlainSpelling;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.PlainClass;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first cells of a column under the safe rules. They are looked at in Java, which spares small
 * files a query. A sample only rules spellings out: the conversion or the survey checks the rest.
 */
final class ColumnSample {
  /** Zero-padded codes count as numbers here, so that a column of codes draws no warning. */
  private static final Pattern NUMBER = Pattern.compile("-?[0-9]+([.,][0-9]+)?");

  private static final Pattern SPACED_NUMBER =
      Pattern.compile("-?[1-9][0-9]{0,2}([ \u00a0\u202f'’][0-9]{3})+([.,][0-9]+)?");
  private static final List<CellSpelling> DATES =
      Stream.of(CellSpelling.values())
          .filter(spelling -> spelling.uniclass() == PlainClass.DATE)
          .toList();

  private final Set<CellSpelling> spellings;
  private final Set<CellSpelling> undecodable = EnumSet.noneOf(CellSpelling.class);
  private final List<String> na;
  private int values;
  private int others;
  private long lineOfFirstOther;
  private boolean plain = true;
  private boolean irregular;
  private boolean spaced;
  private boolean commas;
  private boolean points;
  private boolean keptNa;

  /** Takes the possible spellings, which it narrows, and the cells that may mean missing. */
  ColumnSample(Set<CellSpelling> spellings, List<String> na) {
    this.spellings = spellings;
    this.na = na;
  }

  void add(String written, long line) {
    String cell = withoutBlanks(written);
    plain = plain && CellSpelling.looksPlain(written);
    irregular |= cell.length() < written.length();
    if (na.contains(cell)) {
      keptNa |= cell.equals(written);
    } else if (!cell.isEmpty()) {
      spellings.removeIf(spelling -> !takes(spelling, cell));
      count(cell, line);
    }
  }

  /** The results that the matchers would have if every cell that looks like a value were one. */
  MatchResults guess(List<CellMatcher> matchers) {
    return MatchResults.passing(
        matchers.stream().filter(matcher -> spellings.contains(matcher.spelling())).toList(),
        values + others);
  }

  /** Whether the cells are all written in the plainest way. */
  boolean isPlain() {
    return plain;
  }

  /** Whether a decoder takes all the cells in this spelling or, given none, as missing. */
  boolean suitsDecoder(@Nullable CellSpelling spelling) {
    return !irregular && !undecodable.contains(spelling);
  }

  /** Notes that a later cell is neither plain nor one that a decoder takes. */
  void seeIrregular() {
    plain = false;
    irregular = true;
  }

  /** Says why the column turned out to be text, if its first cells suggest numbers or dates. */
  Optional<String> whyText() {
    if (values + others > 0 && !spellings.isEmpty()) {
      return Optional.of(
          keptNa
              ? "it begins like numbers or dates, but has \"NA\" in quotes. If that means missing,"
                  + " use --na NA"
              : "it begins like numbers or dates, but has a cell that is none, or would be changed"
                  + " as one. inspect --explain finds it");
    }
    if (others == 0 && spaced) {
      return Optional.of(
          "its numbers have spaces or apostrophes between the thousands; --grouping-mark names the"
              + " mark");
    }
    if (others == 0 && commas && points) {
      return Optional.of("some of its numbers have a comma, and others a point");
    }
    return others > 0 && values >= others
        ? Optional.of(
            "most of it is numbers or dates, but line "
                + Phrases.number(lineOfFirstOther)
                + " is not. If that cell means missing, name it with --na")
        : Optional.empty();
  }

  /**
   * A decoder takes only cells that resemble its spelling, and is much quicker than the pattern.
   */
  private boolean takes(CellSpelling spelling, String cell) {
    if (!undecodable.contains(spelling) && PlainSpelling.reads(spelling, cell)) {
      return true;
    }
    undecodable.add(spelling);
    return spelling.resembles(cell);
  }

  private static boolean isDigits(String cell) {
    for (int i = 0; i < cell.length(); i++) {
      if (cell.charAt(i) < '0' || cell.charAt(i) > '9') {
        return false;
      }
    }
    return true;
  }

  private void count(String cell, long line) {
    if (isDigits(cell)) {
      values++;
    } else if (NUMBER.matcher(cell).matches()) {
      values++;
      commas |= cell.contains(",");
      points |= cell.contains(".");
    } else if (SPACED_NUMBER.matcher(cell).matches()) {
      values++;
      spaced = true;
    } else if (Character.isDigit(cell.charAt(0))
        && DATES.stream().anyMatch(date -> date.resembles(cell))) {
      values++;
    } else if (others++ == 0) {
      lineOfFirstOther = line;
    }
  }

  /** Trims as DuckDB does: space separators, and not tabs. */
  private static String withoutBlanks(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && Character.getType(text.charAt(start)) == Character.SPACE_SEPARATOR) {
      start++;
    }
    while (end > start && Character.getType(text.charAt(end - 1)) == Character.SPACE_SEPARATOR) {
      end--;
    }
    return text.substring(start, end);
  }
}
