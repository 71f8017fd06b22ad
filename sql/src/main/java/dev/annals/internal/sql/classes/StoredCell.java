package dev.annals.internal.sql.classes;

import static dev.annals.internal.sql.SqlFragments.expr;
import static org.jooq.impl.DSL.condition;

import org.jooq.Condition;
import org.jooq.Field;

/**
 * A cell of a Parquet file, as a SQL expression with its type, and the SQL that converts it to any
 * class.
 *
 * <p>A conversion gives the same value in the class's type, or NULL. DuckDB's own casts would
 * round, cut or guess: they turn {@code '1.5'} into the integer 2, where a conversion gives NULL.
 */
public record StoredCell(Field<?> value, StoredType type) {

  /** Text that reads as a number. */
  public static final String NUMBER = "[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?";

  public static StoredCell text(Field<?> value) {
    return new StoredCell(value, StoredType.VARCHAR);
  }

  /** The cell in the class, or NULL where the class does not take it. */
  public Field<?> as(Uniclass uniclass) {
    if (uniclass instanceof PlainClass plain) {
      return asPlain(plain);
    }
    if (uniclass instanceof Uniclass.Code code) {
      return TextConversions.code(this, code.width());
    }
    if (uniclass instanceof Uniclass.Factor) {
      return uniclass.type().cast(TextConversions.character(this));
    }
    if (type.equals(uniclass.type())) {
      return value;
    }
    if (uniclass instanceof Uniclass.Counted counted) {
      return counted.epoch().convert(this, counted.base());
    }
    if (uniclass instanceof Uniclass.Decimal) {
      return NumberConversions.sameDigits(this, uniclass.type());
    }
    if (uniclass instanceof Uniclass.Formatted formatted) {
      return MomentConversions.formatted(this, formatted);
    }
    return uniclass.type().nothing();
  }

  /** Whether {@link #castTo} may give the same values as {@link #as}. */
  public boolean hasCastTo(Uniclass uniclass) {
    boolean plainSource = type.isNumber() || family() == StoredType.Family.TEXT;
    return plainSource
        && (uniclass instanceof Uniclass.Code
            || uniclass.type().isNumber()
            || (uniclass == PlainClass.DATE && !type.isNumber()));
  }

  /** A plain cast, which is several times as quick, for a column where it was seen to be right. */
  public Field<?> castTo(Uniclass uniclass) {
    if (uniclass instanceof Uniclass.Code code) {
      return type.isNumber() ? TextConversions.codeOfFitting(this, code.width()) : value;
    }
    return uniclass.type().tryCast(value);
  }

  /** Whether {@link #castTo} would fail on the cell, or give another value than {@link #as}. */
  public Condition defeatsCastTo(Uniclass uniclass) {
    return uniclass instanceof Uniclass.Code && type.isNumber()
        ? isInvalidAs(uniclass)
        : condition("{0} is distinct from {1}", castTo(uniclass), as(uniclass));
  }

  /** Whether the class takes every value of this type, so that no data need be looked at. */
  public boolean alwaysFits(Uniclass uniclass) {
    if (uniclass == PlainClass.CHARACTER || uniclass instanceof Uniclass.Factor) {
      return true;
    }
    if (family() == StoredType.Family.TEXT) {
      return false;
    }
    boolean widens =
        switch (family()) {
          case BOOLEAN, SMALL_INTEGER ->
              uniclass == PlainClass.INTEGER || uniclass == PlainClass.NUMERIC;
          case FLOAT -> uniclass == PlainClass.NUMERIC;
          default -> false;
        };
    return widens || type.equals(uniclass.type());
  }

  /** Whether the cell holds something that the class does not take. Blank text is only missing. */
  public Condition isInvalidAs(Uniclass uniclass) {
    return alwaysFits(uniclass) ? condition("false") : isPresent().and(as(uniclass).isNull());
  }

  /** Whether the cell is neither NULL nor blank. */
  public Condition isPresent() {
    return family() == StoredType.Family.TEXT
        ? condition("{0} <> ''", trimmed())
        : value.isNotNull();
  }

  StoredType.Family family() {
    return type.family();
  }

  /** The cell's text without the blanks around it. */
  Field<?> trimmed() {
    return expr("trim({0})", TextConversions.character(this));
  }

  private Field<?> asPlain(PlainClass plain) {
    if (type.equals(plain.type())) {
      return value;
    }
    return switch (plain) {
      case LOGICAL -> NumberConversions.logical(this);
      case INTEGER, INT64 -> NumberConversions.integer(this);
      case INT8, INT16, INT32 -> plain.type().tryCast(NumberConversions.integer(this));
      case NUMERIC, FLOAT64 -> NumberConversions.numeric(this);
      case FLOAT32 -> NumberConversions.float32(this);
      case CHARACTER -> TextConversions.character(this);
      case DATE -> MomentConversions.date(this);
      case DATETIME -> MomentConversions.datetime(this);
      case TIME -> MomentConversions.time(this);
    };
  }
}
