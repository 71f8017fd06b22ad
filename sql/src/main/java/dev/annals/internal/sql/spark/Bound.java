package dev.annals.internal.sql.spark;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.derive.Json;
import dev.annals.internal.sql.derive.Refusal;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * A node of an expression as DuckDB has bound it: with its macros expanded, its functions chosen
 * and every cast spelled out.
 */
record Bound(Json node) {
  String kind() {
    return node.text("expression_class");
  }

  /** Which comparison, operator or window it is. */
  String variant() {
    return node.text("type");
  }

  /** The name of its function. */
  String name() {
    return node.text("name");
  }

  Bound get(String key) {
    return new Bound(node.get(key));
  }

  List<Bound> list(String key) {
    return node.list(key).stream().map(Bound::new).toList();
  }

  List<Bound> children() {
    return list("children");
  }

  StoredType type() {
    Json type = node.has("value") ? node.get("value").get("type") : node.get("return_type");
    Json details = type.get("type_info");
    if (!details.text("collation").isEmpty()) {
      throw new Refusal("Spark has other collations");
    }
    return switch (type.text("id")) {
      case "" -> StoredType.BOOLEAN;
      case "NULL" -> Plain.INT32.type();
      case "DECIMAL" ->
          new StoredType("DECIMAL(" + details.text("width") + "," + details.text("scale") + ")");
      default -> new StoredType(type.text("id"));
    };
  }

  /** Itself, to be sorted or compared. */
  Bound ordered() {
    if (type().isFactor()) {
      throw new Refusal("a factor is text in Spark, which has another order. Cast it first");
    }
    return this;
  }

  /** A constant, perhaps within casts, in DuckDB's SQL. */
  Optional<Field<?>> constant() {
    if (kind().equals("BOUND_CAST")) {
      StoredType to = type().isFactor() ? StoredType.VARCHAR : type();
      return get("child")
          .constant()
          .map(
              value ->
                  node.is("try_cast")
                      ? Sql.expr("try_cast({0} as {1})", value, DSL.raw(to.name()))
                      : to.cast(value));
    }
    if (!kind().equals("BOUND_CONSTANT")) {
      return Optional.empty();
    }
    Json value = node.get("value");
    return Optional.of(type().cast(value.is("is_null") ? Sql.expr("null") : inline(text(value))));
  }

  private String text(Json value) {
    Json wide = value.object().get("value").isJsonObject() ? value.get("value") : null;
    String text =
        wide == null
            ? value.text("value")
            : new BigInteger(wide.text("upper"))
                .shiftLeft(Long.SIZE)
                .add(new BigInteger(wide.text("lower")))
                .toString();
    return type().uniclass() instanceof Uniclass.Decimal digits
        ? new BigDecimal(new BigInteger(text), digits.scale()).toPlainString()
        : text;
  }
}
