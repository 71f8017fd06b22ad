package dev.annals.cli;

import static java.util.Objects.requireNonNullElse;

import dev.annals.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Progress for a log file: a line now and then, and ever less often. */
final class ProgressLines implements Progress {
  private static final Duration FIRST = Duration.ofSeconds(2);
  private static final Duration LONGEST = Duration.ofMinutes(1);

  private final String task;
  private final PrintWriter err;
  private @Nullable Instant began;
  private Duration due = FIRST;

  ProgressLines(String task, PrintWriter err) {
    this.task = task;
    this.err = err;
  }

  @Override
  public void update(long bytesDone, long bytesInAll) {
    began = requireNonNullElse(began, Instant.now());
    Duration spent = Duration.between(began, Instant.now());
    if (spent.compareTo(due) >= 0 && bytesDone > 0) {
      due = spent.plus(Collections.min(List.of(spent, LONGEST)));
      err.println(line(task, bytesDone, bytesInAll, spent));
      err.flush();
    }
  }

  static String line(String task, long done, long all, Duration spent) {
    double perSecond = done * 1000.0 / spent.toMillis();
    Duration left = Duration.ofSeconds(Math.round((all - done) / perSecond));
    return String.format(
        Locale.ROOT,
        "%s: %s of %s (%d%%), %s/s, %d:%02d:%02d left",
        task,
        SummaryText.size(done),
        SummaryText.size(all),
        (int) (100.0 * done / all),
        SummaryText.size(Math.round(perSecond)),
        left.toHours(),
        left.toMinutesPart(),
        left.toSecondsPart());
  }
}
