package dev.annals.internal.use.report;

import dev.annals.ReportOptions;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What the page may tell. Every count of rows or cells and every command goes through it.
 *
 * @param values whether cell values and paths may be shown
 * @param least the least count, beside none, that may be shown
 * @param store how commands name the store
 */
public record DisclosureRules(boolean values, int least, Path store) {
  /** A figure that takes in two hidden counts must leave room for all their possible sizes. */
  private static final int ROOM = 3;

  static DisclosureRules of(ReportOptions options, Path store) {
    if (options.values()) {
      return new DisclosureRules(true, 1, store);
    }
    // "Some, but fewer than 2" would hide nothing.
    return new DisclosureRules(
        false, options.minCount() == 2 ? 3 : options.minCount(), Path.of("STORE"));
  }

  ShownCount count(long n) {
    return isSmall(n)
        ? new ShownCount(ShownCount.Kind.FEW, 0, 0, "<" + Phrases.number(least))
        : ShownCount.exactly(n);
  }

  /**
   * The three add up to the rows of their year, which are shown. So a hidden count is added to the
   * first figure that is large enough, and the result is the same whatever its size.
   */
  CellSplit split(long valid, long invalid, long missing) {
    long[] cells = {valid, missing, invalid};
    long hidden = LongStream.of(cells).filter(this::isSmall).sum();
    ShownCount[] shown = LongStream.of(cells).mapToObj(this::count).toArray(ShownCount[]::new);
    if (hidden > 0) {
      int taker =
          IntStream.range(0, cells.length).filter(i -> cells[i] >= least).findFirst().orElse(-1);
      if (taker < 0 || cells[taker] + hidden < (long) ROOM * least) {
        return CellSplit.WITHHELD;
      }
      long most = LongStream.of(cells).filter(this::isSmall).count() * (least - 1);
      shown[taker] = ShownCount.about(cells[taker] + hidden, cells[taker] + hidden - most);
    }
    return new CellSplit(shown[0], shown[2], shown[1]);
  }

  /**
   * A count that belongs to one year, such as its duplicates. It is withheld if the year's rows are
   * hidden, since it can equal them.
   */
  ShownCount countInYear(long n, long rowsOfYear) {
    return isSmall(rowsOfYear) ? ShownCount.WITHHELD : count(n);
  }

  /** A size in bytes. Without values it has one digit, as a file's exact size can tell its rows. */
  String size(long bytes) {
    BigDecimal rounded = BigDecimal.valueOf(bytes).round(new MathContext(values ? 3 : 1));
    int power = Math.min(4, (rounded.toPlainString().length() - 1) / 3);
    return (values ? "" : "≈")
        + rounded.movePointLeft(3 * power).stripTrailingZeros().toPlainString()
        + " "
        + List.of("B", "kB", "MB", "GB", "TB").get(power);
  }

  /** A class's name. Without values it is cut, since a list of factors spells out their levels. */
  String uniclass(String text) {
    return values ? text : text.replaceFirst("(?s)ENUM\\(.*", "factor…");
  }

  /** A command whose arguments start with the store. */
  String command(List<String> verb, List<String> flags, String... names) {
    List<String> positional = Stream.concat(Stream.of(store.toString()), Stream.of(names)).toList();
    List<List<String>> pieces =
        positional.stream().anyMatch(name -> name.startsWith("-"))
            ? List.of(verb, flags, List.of("--"), positional)
            : List.of(verb, positional, flags);
    return launched(ShellCommands.command(pieces.stream().flatMap(List::stream).toList()));
  }

  /**
   * On a page without values the command begins with "annals", since the launcher's name can be a
   * path.
   */
  String launched(String command) {
    return values
        ? command
        : "annals" + command.substring(ShellCommands.command(List.of()).length());
  }

  /** Whether a count must be hidden. */
  boolean isSmall(long n) {
    return n > 0 && n < least;
  }
}
