package dev.annals.internal.use.query;

import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.defined.DefinedTable;
import dev.annals.internal.sql.defined.TableColumn;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import org.jooq.DataType;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.jooq.impl.TableImpl;

/** A register's view as a jOOQ table, with a typed field for each column. */
final class RegisterTable extends TableImpl<Record> {
  private static final long serialVersionUID = 1L;

  RegisterTable(RegisterDictionary dictionary) {
    super(DSL.name(dictionary.register()));
    dictionary
        .shown()
        .forEach(
            variable ->
                createField(
                    DSL.name(variable.uniname()),
                    type(
                        variable.uniclass() instanceof Uniclass.Factor
                            ? StoredType.VARCHAR
                            : variable.uniclass().type()),
                    requireNonNullElse(variable.label(), "")));
    createField(DSL.name(Part.YEAR), SQLDataType.INTEGER);
    if (dictionary.hasPeriods()) {
      createField(DSL.name(Part.PERIOD), SQLDataType.VARCHAR);
    }
    createField(DSL.name(Part.SOURCE_FILE), SQLDataType.VARCHAR);
  }

  RegisterTable(DefinedTable defined) {
    super(DSL.name(defined.name()));
    for (TableColumn column : defined.columns()) {
      createField(
          DSL.name(column.name()),
          type(
              column.uniclass() instanceof Uniclass.Factor
                  ? StoredType.VARCHAR
                  : column.uniclass().type()),
          requireNonNullElse(column.label(), ""));
    }
  }

  private static DataType<?> type(StoredType type) {
    return switch (type.family()) {
      case BOOLEAN -> SQLDataType.BOOLEAN;
      case SMALL_INTEGER -> SQLDataType.INTEGER;
      case BIGINT -> SQLDataType.BIGINT;
      case FLOAT -> SQLDataType.REAL;
      case DOUBLE -> SQLDataType.DOUBLE;
      case DECIMAL -> SQLDataType.DECIMAL;
      case TEXT -> SQLDataType.VARCHAR;
      case DATE -> MomentBinding.dataType(LocalDate.class, type);
      case TIMESTAMP -> MomentBinding.dataType(LocalDateTime.class, type);
      case TIME -> MomentBinding.dataType(LocalTime.class, type);
      default -> SQLDataType.OTHER;
    };
  }
}
