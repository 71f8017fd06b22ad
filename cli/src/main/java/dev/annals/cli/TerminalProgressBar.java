package dev.annals.cli;

import dev.annals.Progress;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error, which appears with the first bytes to convert. */
final class TerminalProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 78;
  private static final int REDRAW_MILLIS = 200;
  private static final long KB = 1000;
  private static final long MB = 1000 * KB;

  private final String task;
  private @Nullable ProgressBar bar;

  TerminalProgressBar(String task) {
    this.task = task;
  }

  @Override
  public synchronized void update(long bytesDone, long bytesInAll) {
    if (bar == null) {
      boolean large = bytesInAll >= 10 * MB;
      bar =
          new ProgressBarBuilder()
              .setTaskName(task)
              .showSpeed(new DecimalFormat("0", DecimalFormatSymbols.getInstance(Locale.ROOT)))
              .setInitialMax(bytesInAll)
              .setUnit(large ? " MB" : " kB", large ? MB : KB)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
              .build();
    }
    bar.stepTo(bytesDone);
  }

  @Override
  public synchronized void close() {
    if (bar != null) {
      bar.close();
    }
  }
}
