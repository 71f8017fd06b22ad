package dev.annals.internal.use.export;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.SummaryBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How SPSS stores, shows and labels a column.
 *
 * @param width the bytes of a string, or 0 for a number
 * @param numberLabels the value labels of a number, by code
 * @param textLabels the value labels of a string, by code
 */
record SpssOutputVariable(
    SurveyedColumn seen,
    String name,
    int width,
    String label,
    Map<Double, String> numberLabels,
    Map<String, String> textLabels) {

  /** The most bytes of a string in one variable record. A longer string has several segments. */
  static final int SEGMENT = 255;

  /** A very long string has a segment for every 252 of its bytes, though a segment holds 255. */
  private static final int BYTES_PER_SEGMENT = 252;

  private static final int MAX_TEXT = 32_767;
  private static final int MAX_LABEL = 255;
  private static final int MAX_VALUE_LABEL = 120;
  private static final int USUAL_DIGITS = 8;
  private static final int MAX_DIGITS = 40;

  private static final int FORMAT_A = 1;
  private static final int FORMAT_F = 5;
  private static final int FORMAT_TIME = 21;
  private static final int FORMAT_DATETIME = 22;
  private static final int FORMAT_SDATE = 39;

  static SpssOutputVariable of(
      SurveyedColumn seen, String name, DuckDbSession session, SummaryBuilder summary) {
    LabelFitter fitter = new LabelFitter("SPSS", seen.column(), summary);
    String label = fitter.fitted(seen.column().labelAs(name), MAX_LABEL);
    Map<Double, String> numbers = Map.of();
    Map<String, String> texts = Map.of();
    int width = 0;
    switch (seen.kind()) {
      case LOGICAL, NUMBER ->
          numbers =
              fitter.byCode(
                  LabelFitter::number, "only numbers in a numeric variable", MAX_VALUE_LABEL);
      case TEXT -> {
        Map<String, String> spellings = seen.column().labels().spellings(session);
        texts =
            fitter.byCode(
                code ->
                    Optional.ofNullable(spellings.get(code)).filter(SpssOutputVariable::isStorable),
                "only values that the variable can have",
                MAX_VALUE_LABEL);
        width =
            texts.keySet().stream()
                .mapToInt(code -> Utf8Text.length(code))
                .reduce(seen.textWidth(MAX_TEXT), Math::max);
      }
      case DATE, DATETIME, TIME ->
          fitter.leaveOutValueLabels("Annals labels no dates or times in SPSS");
    }
    return new SpssOutputVariable(seen, name, width, label, numbers, texts);
  }

  SpssMissingCodes missing() {
    return SpssMissingCodes.of(seen, width);
  }

  /** The width of each variable record that holds it. Only a very long string has several. */
  List<Integer> segments() {
    int full = width > SEGMENT ? (width - 1) / BYTES_PER_SEGMENT : 0;
    List<Integer> widths = new ArrayList<>(Collections.nCopies(full, SEGMENT));
    widths.add(width - full * BYTES_PER_SEGMENT);
    return widths;
  }

  /** How many slots of 8 bytes a segment of this width takes in a row. */
  static int slots(int segmentWidth) {
    return Math.max(1, (segmentWidth + Long.BYTES - 1) / Long.BYTES);
  }

  /** The display format of one of its segments. */
  int format(int segmentWidth) {
    return switch (seen.kind()) {
      case TEXT -> format(FORMAT_A, segmentWidth, 0);
      case DATE -> format(FORMAT_SDATE, "2020/12/31".length(), 0);
      case DATETIME -> format(FORMAT_DATETIME, "31-DEC-2020 23:59:59".length(), 0);
      case TIME -> format(FORMAT_TIME, "23:59:59".length(), 0);
      case LOGICAL, NUMBER -> {
        int whole = (int) Math.log10(Math.max(1, seen.magnitude())) + "-0".length();
        int shown = seen.isWhole() ? whole : whole + ".00".length();
        yield format(
            FORMAT_F, Math.min(MAX_DIGITS, Math.max(USUAL_DIGITS, shown)), seen.isWhole() ? 0 : 2);
      }
    };
  }

  private static int format(int type, int columns, int decimals) {
    return (type << Short.SIZE) | (columns << Byte.SIZE) | decimals;
  }

  private static boolean isStorable(String code) {
    return !code.endsWith(" ") && code.indexOf('\0') < 0 && Utf8Text.length(code) <= MAX_TEXT;
  }
}
