package dev.annals.internal.use.report;

import dev.annals.Duplicates;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.StoredPart;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;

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
    for (StoredPart part : findings.stored()) {
      String year = part.key().year() == null ? "Without a year" : "In " + part.key().year();
      if (mayCountTwice(part.provenance())) {
        warnings.add(
            year
                + ", each delivery has rows that the other lacks. Rows that were corrected count"
                + " twice; --duplicates latest keeps only the last delivery.");
      }
      for (PartProvenance.SourceEntry source : part.provenance().sources()) {
        warnings.addAll(ofSource(source, year, findings.disclosure()));
      }
    }
    int withheld = findings.withheldVariables().size();
    if (withheld > 0) {
      warnings.add(
          "This page leaves out "
              + Phrases.count(withheld, "variable")
              + (findings.stored().isEmpty()
                  ? ""
                  : " of a file whose header looks like a row of data")
              + ", since the names may be cells.");
    }
    return warnings.stream().distinct().toList();
  }

  /** Without values only the kinds are shown, as a text can hold cells, paths and small counts. */
  private static List<String> ofSource(
      PartProvenance.SourceEntry source, String year, DisclosureRules disclosure) {
    List<String> texts = source.origin().warnings();
    if (disclosure.values() || texts.isEmpty()) {
      return texts.stream().map(text -> source.sourceFile() + ": " + text).toList();
    }
    List<String> kinds = source.origin().warningKinds();
    String which = kinds == null ? "" : " (" + String.join(", ", new TreeSet<>(kinds)) + ")";
    return List.of(
        year + ", a file was read with a warning" + which + ", which the full report gives.");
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
                  && part.duplicates() != Duplicates.CORRECTIONS
                  && deliveries.stream().allMatch(share -> share.origin().rows() < kept);
            });
  }
}
