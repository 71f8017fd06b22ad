package dev.annals.internal.use.report;

import dev.annals.Duplicates;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoredPart;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What still needs a look in a register. */
final class RegisterWarnings {
  private RegisterWarnings() {}

  static List<String> of(RegisterFindings findings, Collection<VariableRow> variables) {
    List<String> warnings = new ArrayList<>();
    for (VariableConcern concern : VariableConcern.values()) {
      List<String> names =
          variables.stream()
              .filter(row -> row.concerns().contains(concern))
              .map(VariableRow::uniname)
              .toList();
      if (concern.warning() != null && !names.isEmpty()) {
        warnings.add(concern.warning() + ": " + Phrases.some(names) + ".");
      }
    }
    gaps(findings.dictionary())
        .ifPresent(years -> warnings.add("There is no file for " + years + "."));
    for (StoredPart part : findings.stored()) {
      String year = part.key().year() == null ? "Without a year" : "In " + part.key().year();
      if (mayCountTwice(part.provenance())) {
        warnings.add(
            year
                + ", each delivery has rows that the other lacks. Rows that were corrected count"
                + " twice; --duplicates latest keeps only the last delivery.");
      }
      for (PartProvenance.SourceEntry share : part.provenance().sources()) {
        // A reader's warning can quote a cell.
        share
            .origin()
            .warnings()
            .forEach(
                warning ->
                    warnings.add(
                        findings.disclosure().values()
                            ? share.sourceFile() + ": " + warning
                            : year
                                + ", a file was read with a warning, which the full report"
                                + " gives."));
      }
    }
    return warnings.stream().distinct().toList();
  }

  private static Optional<String> gaps(RegisterDictionary dictionary) {
    List<Integer> years =
        dictionary.parts().stream().map(Part::year).filter(Objects::nonNull).toList();
    if (years.isEmpty()) {
      return Optional.empty();
    }
    List<@Nullable Integer> absent =
        IntStream.range(years.get(0), years.get(years.size() - 1))
            .filter(year -> !years.contains(year))
            .<@Nullable Integer>mapToObj(year -> year)
            .toList();
    return absent.isEmpty() ? Optional.empty() : Optional.of(YearNames.of(absent));
  }

  /** Whether the part kept more rows of some file's deliveries than any one of them has. */
  private static boolean mayCountTwice(PartProvenance part) {
    return part.sources().stream()
        .collect(Collectors.groupingBy(share -> share.origin().delivery()))
        .values()
        .stream()
        .anyMatch(
            deliveries -> {
              long kept = deliveries.stream().mapToLong(PartProvenance.SourceEntry::kept).sum();
              return part.duplicates() != Duplicates.KEEP
                  && deliveries.stream().allMatch(share -> share.origin().rows() < kept);
            });
  }
}
