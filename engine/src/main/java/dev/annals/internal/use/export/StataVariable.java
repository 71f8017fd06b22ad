package dev.annals.internal.use.export;

import dev.annals.internal.sql.classes.StoredType;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * How Stata stores and shows a column.
 *
 * @param width in bytes, within a row
 */
record StataVariable(ExportCellKind kind, Storage storage, int width, String format) {
  private static final int MAX_FIXED_TEXT = 2045;
  private static final int WIDEST_SHOWN = 60;
  private static final int DAY_OF_1970 = 3653;

  /** Each number type ends in its missing values, of which the first is the plain one. */
  enum Storage {
    BYTE(65_530, Byte.BYTES, -127, 101),
    INT(65_529, Short.BYTES, -32_767, 32_741),
    LONG(65_528, Integer.BYTES, -2_147_483_647, 2_147_483_621),
    FLOAT(65_527, Float.BYTES, Math.nextUp(-0x1p127f), 0x1p127),
    DOUBLE(65_526, Double.BYTES, -0x1p1023, 0x1p1023),
    TEXT(0, 0, 0, 0),
    STRL(32_768, Long.BYTES, 0, 0);

    private final int code;
    private final int width;
    private final double min;
    private final double missing;

    Storage(int code, int width, double min, double missing) {
      this.code = code;
      this.width = width;
      this.min = min;
      this.missing = missing;
    }

    boolean holds(double low, double high) {
      return low >= min && high < missing;
    }
  }

  static StataVariable of(SurveyedColumn seen) {
    return switch (seen.kind()) {
      case LOGICAL, NUMBER -> number(seen);
      case DATE -> of(seen, Storage.LONG, "%td");
      case DATETIME -> of(seen, Storage.DOUBLE, "%tc");
      case TIME -> of(seen, Storage.DOUBLE, "%tcHH:MM:SS");
      case TEXT -> {
        int bytes = Math.max(1, (int) seen.max());
        String format = "%-" + Math.min(WIDEST_SHOWN, Math.max(9, bytes)) + "s";
        yield bytes > MAX_FIXED_TEXT
            ? of(seen, Storage.STRL, format)
            : new StataVariable(ExportCellKind.TEXT, Storage.TEXT, bytes, format);
      }
    };
  }

  int typeCode() {
    return storage == Storage.TEXT ? width : storage.code;
  }

  /** Adds a value of its kind to a row. NaN is missing. */
  void put(double value, ByteBuffer row) {
    double stored = Double.isNaN(value) ? storage.missing : since1960(value);
    switch (storage) {
      case BYTE -> row.put((byte) stored);
      case INT -> row.putShort((short) stored);
      case LONG -> row.putInt((int) stored);
      case FLOAT -> row.putFloat((float) stored);
      default -> row.putDouble(stored);
    }
  }

  private double since1960(double value) {
    return switch (kind) {
      case DATE -> value + DAY_OF_1970;
      case DATETIME -> value + DAY_OF_1970 * ExportCellKind.MILLIS_PER_DAY;
      default -> value;
    };
  }

  /** The smallest type that holds every value, since Stata keeps all its data in memory. */
  private static StataVariable number(SurveyedColumn seen) {
    List<Storage> fitting =
        seen.isWhole()
            ? List.of(Storage.BYTE, Storage.INT, Storage.LONG)
            : seen.column().type().family() == StoredType.Family.FLOAT
                ? List.of(Storage.FLOAT)
                : List.of();
    Storage storage =
        fitting.stream()
            .filter(one -> one.holds(seen.min(), seen.max()))
            .findFirst()
            .orElse(Storage.DOUBLE);
    String format =
        switch (storage) {
          case BYTE, INT -> "%8.0g";
          case LONG, FLOAT -> "%12.0g";
          default -> seen.isWhole() ? "%18.0g" : "%12.0g";
        };
    return of(seen, storage, format);
  }

  private static StataVariable of(SurveyedColumn seen, Storage storage, String format) {
    return new StataVariable(seen.kind(), storage, storage.width, format);
  }
}
