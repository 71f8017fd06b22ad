package dev.annals.internal.source.read.rows;

import static java.util.Objects.requireNonNull;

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
import java.util.function.DoubleFunction;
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

  /** Returns the labels and missing codes, spelled as the column's cells are. */
  public SourceCodes of(ColumnStorage storage, @Nullable DateEncoding dateEncoding) {
    if (storage == ColumnStorage.TEXT) {
      return new SourceCodes(ofTexts, missingTexts);
    }
    DoubleFunction<Optional<String>> spelled =
        code ->
            storage.isMoment()
                ? moment(storage, requireNonNull(dateEncoding).stored(storage, code))
                : Optional.of(code).filter(Double::isFinite).map(NumberText::plain);
    Map<String, String> labels = new LinkedHashMap<>();
    ofNumbers.forEach(
        (code, label) -> spelled.apply(code).ifPresent(text -> labels.put(text, label)));
    List<String> missing = new ArrayList<>();
    for (Span span : missingNumbers) {
      Optional<String> low = spelled.apply(span.low());
      Optional<String> high = spelled.apply(span.high());
      if (span.low() == span.high()) {
        low.ifPresent(missing::add);
      } else if (low.isPresent() || high.isPresent()) {
        missing.add(new Recode.Range(low.orElse(null), high.orElse(null)).text());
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
