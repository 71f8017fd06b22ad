package dev.annals.internal.use.check;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.dictionary.AcceptedFinding;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.store.files.StoredPart;
import dev.annals.internal.use.check.compare.ComparisonKind;
import dev.annals.internal.use.check.compare.SeriesFinding;
import dev.annals.internal.use.check.compare.SliceComparer;
import dev.annals.internal.use.check.compare.TimeSlice;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The checks that need only the parts' footers, which a build runs: those of rows and gaps. */
public final class FooterChecks {
  /** Fewer years or periods are often a first trial, and show no rhythm. */
  private static final int FEWEST_SLICES = 4;

  private FooterChecks() {}

  /** Warns of what the user has not accepted, in one warning for the register. */
  public static void tell(
      StoreLayout layout, String register, List<StoredPart> parts, SummaryBuilder summary) {
    List<TimeSlice> slices = new ArrayList<>();
    for (Part part : parts.stream().map(StoredPart::described).toList()) {
      if (part.year() != null) {
        slices.addAll(TableChecker.slices(part.year(), CheckedRegister.periodsOf(part), Map.of()));
      }
    }
    List<SeriesFinding> found =
        slices.size() < FEWEST_SLICES ? List.of() : new SliceComparer(slices).ofRows();
    if (found.isEmpty()) {
      return;
    }
    List<AcceptedFinding> known =
        StoreTables.stored(layout, register, new SummaryBuilder())
            .choices()
            .all(AcceptedFinding.class);
    List<String> lines =
        found.stream()
            .map(one -> DataFinding.of(register, one).among(known))
            .filter(finding -> finding.acceptedNote() == null)
            .sorted(DataFinding.WORST_FIRST)
            .map(FooterChecks::line)
            .toList();
    if (!lines.isEmpty()) {
      summary.tell(
          warning(
                  "uneven-years",
                  String.join(". ", lines.subList(0, Math.min(3, lines.size()))),
                  lines.size() > 3
                      ? ". There are " + (lines.size() - 3) + " more such findings"
                      : "",
                  ". To look further, or to accept this with --accept, run ",
                  ShellCommands.command(List.of("check", layout.root().toString(), register)))
              .about(register));
    }
  }

  private static String line(DataFinding finding) {
    return finding.check().equals(ComparisonKind.GAP.text())
        ? finding.text()
        : Objects.toString(finding.period(), String.valueOf(finding.year()))
            + " has "
            + finding.text();
  }
}
