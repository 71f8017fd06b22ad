package dev.annals;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.dictionary.YearSet;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What to take back from a register: all of it, unless this narrows it. Immutable. */
public final class RemoveOptions {
  private final String years;
  private final @Nullable Path source;
  private final boolean dryRun;

  private RemoveOptions(String years, @Nullable Path source, boolean dryRun) {
    this.years = years;
    this.source = source;
    this.dryRun = dryRun;
  }

  public static RemoveOptions defaults() {
    return new RemoveOptions("", null, false);
  }

  /** Only these years, such as {@code 2022}, {@code 2018-2020} or {@code 2022, undated}. */
  public RemoveOptions withYears(String which) {
    if (which.isBlank() || YearSet.parse(which).isEmpty()) {
      throw new IllegalArgumentException(MistakeList.notYears(which));
    }
    return new RemoveOptions(which, source, dryRun);
  }

  /** Only the years from {@code first} to {@code last}, both included. Undated rows stay. */
  public RemoveOptions withYears(int first, int last) {
    return withYears(YearSet.between(first, last).text());
  }

  /** Only this source: its path, which need not exist, or its {@code source_file}. */
  public RemoveOptions withSource(Path path) {
    return new RemoveOptions(years, path, dryRun);
  }

  /** Whether only to say what would be removed. */
  public RemoveOptions withDryRun(boolean planOnly) {
    return new RemoveOptions(years, source, planOnly);
  }

  public String years() {
    return years;
  }

  public Optional<Path> source() {
    return Optional.ofNullable(source);
  }

  public boolean dryRun() {
    return dryRun;
  }
}
