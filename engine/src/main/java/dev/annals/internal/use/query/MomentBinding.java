package dev.annals.internal.use.query;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.classes.StoredType;
import java.sql.SQLException;
import java.util.Objects;
import org.jooq.BindingGetResultSetContext;
import org.jooq.BindingSQLContext;
import org.jooq.BindingSetStatementContext;
import org.jooq.Converter;
import org.jooq.DataType;
import org.jooq.impl.AbstractBinding;
import org.jooq.impl.SQLDataType;
import org.jspecify.annotations.Nullable;

/**
 * Passes {@code java.time} values between jOOQ and DuckDB unchanged. jOOQ's own bindings go through
 * {@code java.sql}'s classes, which move the times that the JVM's zone skips.
 */
final class MomentBinding<T> extends AbstractBinding<Object, T> {
  private static final long serialVersionUID = 1L;

  private final Class<T> type;
  private final String sqlType;

  private MomentBinding(Class<T> type, String sqlType) {
    this.type = type;
    this.sqlType = sqlType;
  }

  static <T> DataType<T> dataType(Class<T> type, StoredType stored) {
    return SQLDataType.OTHER.asConvertedDataType(new MomentBinding<>(type, stored.name()));
  }

  @Override
  public Converter<Object, T> converter() {
    return Converter.ofNullable(Object.class, type, type::cast, value -> value);
  }

  @Override
  protected void sqlInline(BindingSQLContext<T> context) {
    context.render().visit(new StoredType(sqlType).cast(inline(text(context.value()))));
  }

  @Override
  protected void sqlBind(BindingSQLContext<T> context) {
    context.render().sql("cast(").sql(context.variable()).sql(" as " + sqlType + ")");
  }

  @Override
  public void set(BindingSetStatementContext<T> context) throws SQLException {
    context.statement().setString(context.index(), text(context.value()));
  }

  @Override
  public void get(BindingGetResultSetContext<T> context) throws SQLException {
    context.value(context.resultSet().getObject(context.index(), type));
  }

  private static @Nullable String text(@Nullable Object value) {
    return Objects.toString(value, null);
  }
}
