package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.sql.SqlFragments;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * A SAS transport file of version 8, with one data set that is named after the file. It is made of
 * records of 80 bytes. The row count is filled in last.
 */
final class XportWriter implements FormatWriter {
  private static final int MAX_VARIABLES = 9_999;
  private static final int RECORD = 80;
  private static final String NO_NUMBERS = "0".repeat(30);

  /** The sizes of the member's header and of a variable's description. */
  private static final String SIZES = "000000000000000001600000000140";

  /** A release of SAS and no operating system. */
  private static final String ORIGIN = "9.1             ";

  /** The time stamp is fixed, so the same rows give the same bytes. */
  private static final String STAMP = "01JAN70:00:00:00";

  private final ExportSurvey survey;
  private final List<XportOutputVariable> variables;

  XportWriter(ExportDataset all, SummaryBuilder summary) {
    all.requireColumns(MAX_VARIABLES, "a SAS transport file", "variable");
    survey = ExportSurvey.of(all, FormatLimits.XPORT, summary);
    variables =
        survey.variables(
            NamingRules.SAS, summary, (seen, name) -> XportOutputVariable.of(seen, name, summary));
    warnOfValueLabels(all, summary);
    warnOfBlankRows(all, summary);
    noteEncoding(summary);
  }

  @Override
  public long write(ExportDataset rows, Path file) throws IOException {
    try (BinaryOutput out = new BinaryOutput(file, ByteOrder.BIG_ENDIAN)) {
      libraryAndMember(String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", ""), out);
      descriptions(out);
      longLabels(out);
      long rowsHeader = out.position();
      header("OBSV8", "", out);
      long count = ExportCursor.forEach(rows, survey.values(rows), row -> row(row, out));
      endRecord(out);
      out.seek(rowsHeader);
      header("OBSV8", String.format(Locale.ROOT, "%15d", count), out);
      return count;
    }
  }

  private static void libraryAndMember(String stem, BinaryOutput out) throws IOException {
    header("LIBV8", NO_NUMBERS, out);
    out.spaced("SAS     SAS     SASLIB  " + ORIGIN, RECORD - STAMP.length());
    out.tag(STAMP);
    out.spaced(STAMP, RECORD);

    header("MEMBV8", SIZES, out);
    header("DSCPTV8", NO_NUMBERS, out);
    String name = NamingRules.SAS.valid(stem).toUpperCase(Locale.ROOT);
    out.tag("SAS     %-32sSASDATA %s%s".formatted(name, ORIGIN, STAMP));
    out.spaced(STAMP, RECORD);
  }

  private void descriptions(BinaryOutput out) throws IOException {
    header("NAMSTV8", String.format(Locale.ROOT, "%010d%020d", variables.size(), 0), out);
    int offset = 0;
    for (int i = 0; i < variables.size(); i++) {
      variables.get(i).describe(i + 1, offset, out);
      offset += variables.get(i).width();
    }
    endRecord(out);
  }

  private void longLabels(BinaryOutput out) throws IOException {
    long count = variables.stream().filter(XportOutputVariable::hasLongLabel).count();
    if (count == 0) {
      return;
    }
    header("LABELV8", Long.toString(count), out);
    for (int i = 0; i < variables.size(); i++) {
      if (variables.get(i).hasLongLabel()) {
        variables.get(i).writeLongLabel(i + 1, out);
      }
    }
    endRecord(out);
  }

  private void row(ExportCursor row, BinaryOutput out) throws IOException {
    for (int i = 0; i < variables.size(); i++) {
      variables.get(i).writeCell(row, i, out);
    }
  }

  private static void header(String kind, String numbers, BinaryOutput out) throws IOException {
    out.spaced("HEADER RECORD*******%-8sHEADER RECORD!!!!!!!%s".formatted(kind, numbers), RECORD);
  }

  private static void endRecord(BinaryOutput out) throws IOException {
    out.spaced("", Math.floorMod(-out.position(), RECORD));
  }

  private static void warnOfValueLabels(ExportDataset all, SummaryBuilder summary) {
    List<String> labelled =
        all.columns().stream()
            .filter(column -> !column.labels().isEmpty())
            .map(ExportColumn::name)
            .toList();
    if (!labelled.isEmpty()) {
      String text =
          "the value labels of %s are left out, since SAS keeps such labels in a catalog. export"
              + " --labels writes them in place of the codes";
      summary.tell(warning("labels-left-out", text.formatted(Phrases.some(labelled))));
    }
  }

  /** A row of blank texts looks like the blanks that fill the last record. */
  private void warnOfBlankRows(ExportDataset all, SummaryBuilder summary) {
    boolean isAllText =
        variables.stream().allMatch(variable -> variable.kind() == ExportCellKind.TEXT);
    long blank =
        isAllText
            ? all.with(
                    all.columns().stream()
                        .map(
                            column ->
                                column.asText(
                                    SqlFragments.expr(
                                        "nullif(rtrim({0}, ' '), '')", column.text())))
                        .toList())
                .blankRows()
            : 0;
    if (blank > 0) {
      String text =
          "the file has %s with no value. R and Python pass over those at its end, unless a numeric"
              + " column is exported too";
      summary.tell(warning("blank-rows", text.formatted(Phrases.count(blank, "row"))));
    }
  }

  private void noteEncoding(SummaryBuilder summary) {
    if (survey.columns().stream().anyMatch(seen -> !seen.isAscii())
        || variables.stream()
            .anyMatch(one -> Utf8Text.length(one.label()) > one.label().length())) {
      summary.tell(
          note(
              "encoding-not-recorded",
              "its text is UTF-8, which a SAS transport file does not record. Read it in a SAS"
                  + " session whose encoding is UTF-8"));
    }
  }
}
