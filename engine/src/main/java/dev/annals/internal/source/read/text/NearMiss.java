package dev.annals.internal.source.read.text;

import dev.annals.internal.base.message.Phrases;
import java.util.Optional;
import java.util.regex.Pattern;

/** Notices a column that is text only because of a few cells, such as "n/a" or a line of totals. */
final class NearMiss {
  /** Zero-padded codes count as values, so that a column of codes is no surprise. */
  private static final Pattern VALUE =
      Pattern.compile("-?[0-9]+([.,][0-9]+)?|[0-9]{4}-[0-9]{2}-[0-9]{2}");

  private static final Pattern SPACED =
      Pattern.compile("-?[1-9][0-9]{0,2}([ \u00a0\u202f'’][0-9]{3})+([.,][0-9]+)?");

  private int values;
  private boolean spaced;
  private boolean commas;
  private boolean points;
  private int others;
  private long firstOther;
  private boolean ruledOutLater;
  private boolean quotedNa;

  /** Takes in one of the first cells. */
  void see(String cell, long line) {
    if (VALUE.matcher(cell).matches()) {
      values++;
      commas |= cell.contains(",");
      points |= cell.contains(".");
    } else if (SPACED.matcher(cell).matches()) {
      values++;
      spaced = true;
    } else if (others++ == 0) {
      firstOther = line;
    }
  }

  /** One of the first cells is NA in quotes, which is text unless the user names it. */
  void seeQuotedNa() {
    quotedNa = true;
  }

  /** The first cells had the shape of a class, and the survey found one that it does not take. */
  void ruledOutLater() {
    ruledOutLater = true;
  }

  Optional<String> explain() {
    if (ruledOutLater && quotedNa) {
      return Optional.of(
          "it begins like numbers or dates, but has \"NA\" in quotes. If that means missing, use"
              + " --na NA");
    }
    if (ruledOutLater) {
      return Optional.of(
          "it begins like numbers or dates, but has a cell that is none, or would be changed as"
              + " one. inspect --explain finds it");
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
                + Phrases.number(firstOther)
                + " is not. If that cell means missing, name it with --na")
        : Optional.empty();
  }
}
