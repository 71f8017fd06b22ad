package dev.annals.internal.source.read.rows;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.NumberText;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.SourceCodes;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The value labels and the missing codes of a column, as its file stores them. Columns may share
 * one.
 */
public final class CodeList {
  private record Span(double low, double high) {}

  private final Map<Double, String> ofNumbers = new LinkedHashMap<>();
  private final Map<String, String> ofTexts = new LinkedHashMap<>();
  private final Map<String, String> ofLetters = new LinkedHashMap<>();
  private final List<Span> missingNumbers = new ArrayList<>();
  private final List<String> missingTexts = new ArrayList<>();

  /** Labels a numeric code, which may be one of the {@link MissingValues}. */
  public void label(double code, String label) {
    if (Double.isFinite(code)) {
      put(ofNumbers, code, label);
    } else if (Double.isNaN(code) && MissingValues.letter(code) != 0) {
      put(ofLetters, String.valueOf(MissingValues.letter(code)), label);
    }
  }

  public void label(String code, String label) {
    if (!code.isBlank()) {
      put(ofTexts, code.strip(), label);
    }
  }

  /** Declares one code missing, or a range whose ends may be infinite. */
  public void missing(double low, double high) {
    if (low < high || (low == high && Double.isFinite(low))) {
      missingNumbers.add(new Span(low, high));
    }
  }

  public void missing(String code) {
    if (!code.isBlank()) {
      missingTexts.add(code.strip());
    }
  }

  /**
   * Returns the labels and missing codes, spelled as the column's cells are. A code that is no date
   * or time, such as -3600 for "not asked", keeps its number.
   */
  public SourceCodes of(ColumnStorage storage, @Nullable DateEncoding dateEncoding) {
    if (storage == ColumnStorage.TEXT) {
      return new SourceCodes(ofTexts, missingTexts);
    }
    DateEncoding encoding = storage.isMoment() ? requireNonNull(dateEncoding) : null;
    Map<String, String> labels = new LinkedHashMap<>();
    ofNumbers.forEach((code, label) -> labels.put(spelled(code, storage, encoding), label));
    List<String> missing = new ArrayList<>();
    for (Span span : missingNumbers) {
      if (span.low() == span.high()) {
        missing.add(spelled(span.low(), storage, encoding));
      } else {
        range(span, storage, encoding).ifPresent(missing::add);
      }
    }
    return new SourceCodes(labels, missing);
  }

  /** Returns the labels of the column's special missing values. */
  SourceCodes ofLetters() {
    return new SourceCodes(ofLetters, List.of());
  }

  private static <T> void put(Map<T, String> labels, T code, String label) {
    if (!label.isBlank()) {
      labels.put(code, label.strip());
    }
  }

  private static String spelled(
      double code, ColumnStorage storage, @Nullable DateEncoding encoding) {
    return Optional.ofNullable(encoding)
        .flatMap(dates -> moment(storage, dates.stored(storage, code)))
        .orElseGet(() -> NumberText.plain(code));
  }

  /** Returns a range's text, or nothing if neither end is a value that the column can hold. */
  private static Optional<String> range(
      Span span, ColumnStorage storage, @Nullable DateEncoding encoding) {
    Optional<String> low = end(span.low(), true, storage, encoding);
    Optional<String> high = end(span.high(), false, storage, encoding);
    return low.isEmpty() && high.isEmpty()
        ? Optional.empty()
        : Optional.of(new Recode.Range(low.orElse(null), high.orElse(null)).text());
  }

  /** Spells one end of a range. An end within a day moves inwards to a whole date. */
  private static Optional<String> end(
      double code, boolean isLow, ColumnStorage storage, @Nullable DateEncoding encoding) {
    if (encoding == null) {
      return Optional.of(code).filter(Double::isFinite).map(NumberText::plain);
    }
    long micros = encoding.stored(ColumnStorage.TIMESTAMP, code);
    return moment(
        storage,
        storage == ColumnStorage.DATE && micros != DateEncoding.NONE
            ? Math.floorDiv(isLow ? micros + DateEncoding.DAY - 1 : micros, DateEncoding.DAY)
            : encoding.stored(storage, code));
  }

  private static Optional<String> moment(ColumnStorage storage, long stored) {
    if (stored == DateEncoding.NONE) {
      return Optional.empty();
    }
    String day =
        LocalDate.ofEpochDay(
                storage == ColumnStorage.DATE ? stored : Math.floorDiv(stored, DateEncoding.DAY))
            .toString();
    String time =
        DateTimeFormatter.ISO_LOCAL_TIME.format(
            LocalTime.ofNanoOfDay(Math.floorMod(stored, DateEncoding.DAY) * 1000));
    return Optional.of(
        storage == ColumnStorage.DATE
            ? day
            : storage == ColumnStorage.TIME ? time : day + " " + time);
  }
}
