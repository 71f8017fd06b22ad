package dev.annals.internal.use.report;

import java.util.List;

/** A variable's valid, invalid and missing cells, as the page may show them. */
public record CellSplit(ShownCount valid, ShownCount invalid, ShownCount missing) {
  static final CellSplit WITHHELD =
      new CellSplit(ShownCount.WITHHELD, ShownCount.WITHHELD, ShownCount.WITHHELD);

  static CellSplit sum(List<CellSplit> years) {
    return new CellSplit(
        ShownCount.sum(years.stream().map(CellSplit::valid).toList()),
        ShownCount.sum(years.stream().map(CellSplit::invalid).toList()),
        ShownCount.sum(years.stream().map(CellSplit::missing).toList()));
  }

  public String text() {
    return "valid " + valid.text() + ", invalid " + invalid.text() + ", missing " + missing.text();
  }

  List<Object> forScript() {
    return List.of(valid.forScript(), invalid.forScript(), missing.forScript());
  }
}
