package dev.annals.internal.sql.classes;

import dev.annals.internal.sql.SqlFragments;
import java.util.List;
import java.util.Locale;
import org.jooq.impl.DSL;

/** The class of a variable: its type in the register, and which cells it takes. */
public sealed interface Uniclass
    permits PlainClass,
        Uniclass.Code,
        Uniclass.Decimal,
        Uniclass.Factor,
        Uniclass.Formatted,
        Uniclass.Counted,
        Uniclass.Native {

  /** The class as users read and write it, such as {@code code(2)}. */
  String text();

  /** The type of its values. */
  StoredType type();

  /** Up to {@code width} digits, padded with zeros. */
  record Code(int width) implements Uniclass {
    public static final int MAX_WIDTH = 255;

    @Override
    public String text() {
      return "code(" + width + ")";
    }

    @Override
    public StoredType type() {
      return StoredType.VARCHAR;
    }
  }

  /** Numbers that fit so many digits without rounding. */
  record Decimal(int precision, int scale) implements Uniclass {
    public static final int MAX_PRECISION = 38;

    @Override
    public String text() {
      return "decimal(" + precision + "," + scale + ")";
    }

    @Override
    public StoredType type() {
      return new StoredType("DECIMAL(" + precision + "," + scale + ")");
    }
  }

  /** A date, datetime or time that is written in a strptime pattern. */
  record Formatted(PlainClass base, String pattern) implements Uniclass {
    @Override
    public String text() {
      return base.text() + "(" + pattern + ")";
    }

    @Override
    public StoredType type() {
      return base.type();
    }
  }

  /** A date, datetime or time that is stored as another program's number. */
  record Counted(PlainClass base, ProgramEpoch epoch) implements Uniclass {
    @Override
    public String text() {
      return base.text() + "(" + epoch.name().toLowerCase(Locale.ROOT) + ")";
    }

    @Override
    public StoredType type() {
      return base.type();
    }
  }

  /** The values that are present. Without levels, as when there are too many, it is plain text. */
  record Factor(List<String> levels) implements Uniclass {
    public static final int MAX_LEVELS = 10_000;

    @Override
    public String text() {
      return "factor";
    }

    @Override
    public StoredType type() {
      return levels.isEmpty()
          ? StoredType.VARCHAR
          : new StoredType(
              "ENUM("
                  + SqlFragments.render(DSL.list(levels.stream().map(DSL::inline).toList()))
                  + ")");
    }
  }

  /** A Parquet type that has no class, such as a list, and passes through as it is. */
  record Native(StoredType type) implements Uniclass {
    @Override
    public String text() {
      return type.name();
    }
  }
}
