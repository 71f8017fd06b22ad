package dev.annals.cli;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to print a table. Each streams, so that no result is too long. */
enum TableFormat {
  /** Aligned by the first rows. */
  TABLE {
    @Override
    void print(PrintWriter out, List<String> columns, TableOutput.Rows rows) {
      List<List<@Nullable Object>> first = new ArrayList<>();
      List<@Nullable Object> row = rows.next();
      long held = 0;
      for (; row != null && first.size() < ALIGNED_ROWS && held < ALIGNED_TEXT; row = rows.next()) {
        first.add(row);
        held +=
            row.stream().mapToLong(cell -> cell instanceof String text ? text.length() : 0).sum();
      }
      int[] widths = new int[columns.size()];
      for (int i = 0; i < widths.length; i++) {
        int column = i;
        widths[i] =
            Stream.concat(Stream.of(columns.get(i)), first.stream().map(cells -> cells.get(column)))
                .mapToInt(cell -> shown(cell).length())
                .max()
                .orElse(0);
      }
      aligned(out, new ArrayList<>(columns), widths);
      aligned(out, IntStream.of(widths).<@Nullable Object>mapToObj("-"::repeat).toList(), widths);
      first.forEach(cells -> aligned(out, cells, widths));
      for (; row != null; row = rows.next()) {
        aligned(out, row, widths);
      }
    }
  },

  /** NULL is an empty cell. Text that could be taken for one is quoted. */
  CSV {
    @Override
    void print(PrintWriter out, List<String> columns, TableOutput.Rows rows) {
      for (List<@Nullable Object> row = new ArrayList<>(columns); row != null; row = rows.next()) {
        out.println(
            row.stream()
                .map(cell -> cell == null ? "" : csv(ValueText.text(cell)))
                .collect(joining(",")));
      }
    }
  },

  /** An array with an object for each row. */
  JSON {
    @Override
    void print(PrintWriter out, List<String> columns, TableOutput.Rows rows) {
      String before = "[";
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        out.println(before);
        out.print(ValueText.json(columns, row));
        before = ",";
      }
      out.println(before.equals("[") ? "[]" : System.lineSeparator() + "]");
    }
  };

  private static final int ALIGNED_ROWS = 1000;

  /** The most characters that are held back to align them. */
  private static final int ALIGNED_TEXT = 10_000_000;

  private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",\r\n]|^(NA)?$");

  abstract void print(PrintWriter out, List<String> columns, TableOutput.Rows rows);

  private static String csv(String text) {
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  private static String shown(@Nullable Object cell) {
    return cell == null ? "" : TerminalText.printable(ValueText.text(cell), false);
  }

  private static void aligned(PrintWriter out, List<@Nullable Object> cells, int[] widths) {
    StringJoiner line = new StringJoiner("  ");
    for (int i = 0; i < widths.length; i++) {
      String text = shown(cells.get(i));
      String padding = " ".repeat(Math.max(0, widths[i] - text.length()));
      line.add(cells.get(i) instanceof Number ? padding + text : text + padding);
    }
    out.println(line.toString().stripTrailing());
  }
}
