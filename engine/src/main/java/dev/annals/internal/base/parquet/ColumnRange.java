package dev.annals.internal.base.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;

/**
 * The least and the greatest value of a column, as a footer's statistics give them. Numbers, dates
 * and times are numbers here, and anything else is its bytes, one to a character.
 *
 * @param least a {@link Double} or a {@link String}, and likewise {@code greatest}
 */
public record ColumnRange(Object least, Object greatest) {

  /**
   * The range of each column that has statistics, over the row groups that begin within these rows.
   */
  public static Map<String, ColumnRange> of(ParquetFooter footer, long firstRow, long rows) {
    Map<String, ColumnRange> ranges = new HashMap<>();
    long row = 0;
    for (RowGroup group : footer.metadata().getRow_groups()) {
      if (row >= firstRow && row < firstRow + rows) {
        group
            .getColumns()
            .forEach(
                chunk ->
                    of(chunk.getMeta_data())
                        .ifPresent(
                            range ->
                                ranges.merge(
                                    chunk.getMeta_data().getPath_in_schema().get(0),
                                    range,
                                    ColumnRange::with)));
      }
      row += group.getNum_rows();
    }
    return ranges;
  }

  private static Optional<ColumnRange> of(ColumnMetaData column) {
    Statistics statistics = column.getStatistics();
    if (column.getPath_in_schemaSize() > 1
        || statistics == null
        || !statistics.isSetMin_value()
        || !statistics.isSetMax_value()) {
      return Optional.empty();
    }
    return Optional.of(
        new ColumnRange(
            value(column, statistics.getMin_value()), value(column, statistics.getMax_value())));
  }

  /** Adding zero makes -0 into 0, as writers differ in which of them they give as a bound. */
  private static Object value(ColumnMetaData column, byte[] bytes) {
    ByteBuffer value = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return switch (column.getType()) {
      case INT32 -> Double.valueOf(value.getInt());
      case INT64 -> Double.valueOf((double) value.getLong());
      case FLOAT -> Double.valueOf(value.getFloat() + 0.0);
      case DOUBLE -> Double.valueOf(value.getDouble() + 0.0);
      default -> new String(bytes, StandardCharsets.ISO_8859_1);
    };
  }

  /** The range of both. This and the tests below are for ranges of one type. */
  public ColumnRange with(ColumnRange other) {
    return new ColumnRange(
        compare(least, other.least) <= 0 ? least : other.least,
        compare(greatest, other.greatest) >= 0 ? greatest : other.greatest);
  }

  public boolean covers(ColumnRange other) {
    return with(other).equals(this);
  }

  public boolean overlaps(ColumnRange other) {
    return compare(least, other.greatest) <= 0 && compare(other.least, greatest) <= 0;
  }

  public boolean endsAfter(ColumnRange other) {
    return compare(greatest, other.greatest) > 0;
  }

  private static int compare(Object one, Object other) {
    return one instanceof Double a && other instanceof Double b
        ? a.compareTo(b)
        : one.toString().compareTo(other.toString());
  }
}
