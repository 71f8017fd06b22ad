package dev.annals.cli;

import dev.annals.AnnalsException;
import dev.annals.Notice;
import dev.annals.internal.base.message.Phrases;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} option, and printing by it. */
final class TableOutput {
  /** Rows, one at a time. */
  @FunctionalInterface
  interface Rows {
    @Nullable List<@Nullable Object> next();
  }

  private static final int ROWS_BETWEEN_CHECKS = 4096;

  @Option(
      names = "--format",
      paramLabel = "table|csv|json",
      description = "How to print. Default: table.")
  TableFormat format = TableFormat.TABLE;

  /** Whether the output is for a program, which gets a command's notices in place of its text. */
  boolean isData() {
    return format != TableFormat.TABLE;
  }

  void printNotices(PrintWriter out, List<Notice> notices) {
    print(
        out,
        List.of("level", "kind", "subject", "text", "text_without_values", "values", "remedy"),
        notices,
        notice ->
            row(
                Phrases.spelled(notice.level()),
                notice.kind(),
                notice.subject(),
                notice.text(),
                notice.textWithoutValues(),
                notice.values(),
                notice.remedy()));
  }

  static List<@Nullable Object> row(@Nullable Object... values) {
    return Arrays.asList(values);
  }

  <T> void print(
      PrintWriter out,
      List<String> columns,
      List<T> items,
      Function<T, List<@Nullable Object>> row) {
    Iterator<T> left = items.iterator();
    print(out, columns, () -> left.hasNext() ? row.apply(left.next()) : null);
  }

  void print(PrintWriter out, List<String> columns, Rows rows) {
    if (columns.isEmpty()) {
      return;
    }
    // Once nobody reads the output, as after "| head", there is no use in fetching more.
    AtomicLong fetched = new AtomicLong();
    format.print(
        out,
        columns,
        () ->
            fetched.incrementAndGet() % ROWS_BETWEEN_CHECKS == 0 && out.checkError()
                ? null
                : rows.next());
    if (out.checkError()) {
      throw new AnnalsException("the output was closed or its disk is full, so it is incomplete");
    }
  }
}
