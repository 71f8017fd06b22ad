package dev.annals.internal.use.report;

import java.util.List;

/** A variable's cells. */
public record Split(Count valid, Count invalid, Count missing) {
  static final Split WITHHELD = new Split(Count.WITHHELD, Count.WITHHELD, Count.WITHHELD);

  static Split sum(List<Split> years) {
    return new Split(
        Count.sum(years.stream().map(Split::valid).toList()),
        Count.sum(years.stream().map(Split::invalid).toList()),
        Count.sum(years.stream().map(Split::missing).toList()));
  }

  public String text() {
    return "valid " + valid.text() + ", invalid " + invalid.text() + ", missing " + missing.text();
  }

  List<Object> forScript() {
    return List.of(valid.forScript(), invalid.forScript(), missing.forScript());
  }
}
