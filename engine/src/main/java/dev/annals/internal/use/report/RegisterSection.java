package dev.annals.internal.use.report;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.PartProvenance;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One register on the page.
 *
 * @param span its years in words
 * @param variables in the order of the map
 * @param merges the likeliest of the suggested merges
 * @param allMerges the command that lists them all, if the page does not
 */
public record RegisterSection(
    String name,
    String span,
    List<Year> years,
    ShownCount rows,
    String sizeBefore,
    String sizeAfter,
    ShownCount duplicatesDropped,
    ShownCount repeatedRows,
    List<String> warnings,
    RegisterAttention attention,
    List<VariableRow> variables,
    List<Merge> merges,
    @Nullable String allMerges) {
  private static final int MOST_MERGES = 100;
  private static final int CHUNK = 40;
  private static final String DEFINED = "none: a defined table";

  /** One part of the register, and its rows. */
  public record Year(String name, ShownCount rows) {}

  /** Two variables that look like one. */
  public record Merge(VariableRow keep, VariableRow drop, String reason, String command) {}

  static RegisterSection of(RegisterFindings findings) {
    DisclosureRules disclosure = findings.disclosure();
    RegisterDictionary dictionary = findings.dictionary();
    List<Year> years =
        findings.years().stream()
            .map(year -> new Year(YearNames.of(year.year()), disclosure.count(year.rows())))
            .toList();
    List<ShownFinding> open = FindingDisclosure.of(findings);
    Map<String, VariableRow> rows = new VariableRowBuilder(findings, open).inMapOrder();
    List<Merge> merges =
        findings.merges().stream()
            .limit(MOST_MERGES)
            .map(
                merge ->
                    new Merge(
                        requireNonNull(rows.get(merge.uniname())),
                        requireNonNull(rows.get(merge.other())),
                        merge.reason(),
                        disclosure.launched(requireNonNull(merge.command()))))
            .toList();
    return new RegisterSection(
        dictionary.register(),
        YearNames.of(dictionary.parts().stream().<@Nullable Integer>map(Part::year).toList()),
        years,
        ShownCount.sum(years.stream().map(Year::rows).toList()),
        findings.stored().isEmpty()
            ? DEFINED
            : disclosure.size(
                HeldSource.of(findings.stored()).stream()
                    .mapToLong(source -> Math.max(0, source.origin().bytes()))
                    .sum()),
        findings.stored().isEmpty() ? DEFINED : disclosure.size(findings.storedBytes()),
        ShownCount.sum(
            findings.stored().stream()
                .map(part -> dropped(part.provenance(), disclosure))
                .toList()),
        ShownCount.sum(
            findings.years().stream()
                .map(year -> disclosure.countInYear(year.repeatedRows(), year.rows()))
                .toList()),
        RegisterWarnings.of(findings, rows.values()),
        RegisterAttention.of(findings, open, rows.values()),
        List.copyOf(rows.values()),
        merges,
        findings.merges().size() > MOST_MERGES
            ? disclosure.command(List.of("dictionary", "suggest"), List.of(), dictionary.register())
            : null);
  }

  private static ShownCount dropped(PartProvenance part, DisclosureRules disclosure) {
    long read = part.sources().stream().mapToLong(share -> share.origin().rows()).sum();
    return disclosure.countInYear(read - part.rows(), part.rows());
  }

  public boolean needsAttention() {
    return !warnings.isEmpty() || attention.open() > 0 || attention.variables() > 0;
  }

  /** Its variables in groups, which a browser need not lay out while they are out of sight. */
  public List<List<VariableRow>> chunks() {
    return IntStream.iterate(0, from -> from < variables.size(), from -> from + CHUNK)
        .mapToObj(from -> variables.subList(from, Math.min(variables.size(), from + CHUNK)))
        .toList();
  }

  /** The rows of its largest year, as far as they are shown. */
  public long mostRows() {
    return Math.max(1, years.stream().mapToLong(year -> year.rows().weight()).max().orElse(0));
  }

  /** How many years one label of an axis stands for, if there is room for so many labels. */
  public int yearsPerLabel(int labels) {
    return (years.size() + labels - 1) / labels;
  }
}
