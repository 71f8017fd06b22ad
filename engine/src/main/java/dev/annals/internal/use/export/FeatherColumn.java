package dev.annals.internal.use.export;

import com.google.gson.Gson;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.SummaryBuilder;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.jooq.impl.DSL;

/**
 * A column of a Feather file.
 *
 * @param levels those of a factor
 * @param valueLabels by code, in the codes' order
 */
record FeatherColumn(
    ExportColumn source,
    FeatherStorage storage,
    List<String> levels,
    String label,
    Map<String, String> valueLabels) {
  private static final int ANY_LENGTH = Integer.MAX_VALUE;

  static FeatherColumn of(
      ExportColumn column, FeatherStorage storage, DuckDbSession session, SummaryBuilder summary) {
    LabelFitter fitter = new LabelFitter("Feather", column, summary);
    Map<String, String> spellings = column.labels().spellings(session);
    Map<String, String> labels = new LinkedHashMap<>();
    String possible = "only values that the column can have";
    switch (storage) {
      case TEXT, FACTOR ->
          labels.putAll(
              fitter.byCode(
                  code -> Optional.ofNullable(spellings.get(code)), possible, ANY_LENGTH));
      case INT32, INT64, FLOAT, DOUBLE, DECIMAL ->
          fitter
              .byCode(
                  code ->
                      Optional.ofNullable(spellings.get(code)).flatMap(one -> number(one, storage)),
                  possible,
                  ANY_LENGTH)
              .forEach((code, label) -> labels.put(code.toPlainString(), label));
      default -> fitter.leaveOutValueLabels("R labels only numbers and text");
    }
    List<String> levels =
        storage == FeatherStorage.FACTOR
            ? session.list(
                DSL.sql("select unnest(enum_range({0}))", column.type().nothing()),
                row -> row.getString(1))
            : List.of();
    return new FeatherColumn(
        column,
        storage,
        levels,
        fitter.fitted(Objects.requireNonNullElse(column.label(), ""), ANY_LENGTH),
        labels);
  }

  /** Its field in the file's schema. The labels stand there too, for readers other than R. */
  Field field(int place) {
    Map<String, String> metadata = new HashMap<>();
    if (!label.isEmpty()) {
      metadata.put("label", label);
    }
    if (!valueLabels.isEmpty()) {
      metadata.put("value_labels", new Gson().toJson(valueLabels));
    }
    FieldType type =
        storage == FeatherStorage.FACTOR
            ? new FieldType(
                true, ArrowType.Utf8.INSTANCE, new DictionaryEncoding(place, false, null), metadata)
            : new FieldType(true, storage.arrowType(source), null, metadata);
    return new Field(source.name(), type, List.of());
  }

  /** The field of the vector that takes its cells. */
  Field cells() {
    return Field.nullable(source.name(), storage.arrowType(source));
  }

  private static Optional<BigDecimal> number(String code, FeatherStorage storage) {
    return LabelFitter.number(code)
        .filter(number -> storage != FeatherStorage.INT32 || Math.abs(number) <= Integer.MAX_VALUE)
        .map(number -> new BigDecimal(code));
  }
}
