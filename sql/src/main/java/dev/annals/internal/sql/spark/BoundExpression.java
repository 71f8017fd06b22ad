package dev.annals.internal.sql.spark;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.derive.RefusedExpression;
import dev.annals.internal.sql.derive.SyntaxNode;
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
record BoundExpression(SyntaxNode node) {
  String kind() {
    return node.text("expression_class");
  }

  /** Returns which comparison, operator or window this node is, such as COMPARE_EQUAL. */
  String variant() {
    return node.text("type");
  }

  /** Returns the name of the function that this node calls. */
  String name() {
    return node.text("name");
  }

  BoundExpression get(String key) {
    return new BoundExpression(node.get(key));
  }

  List<BoundExpression> list(String key) {
    return node.list(key).stream().map(BoundExpression::new).toList();
  }

  List<BoundExpression> children() {
    return list("children");
  }

  StoredType type() {
    SyntaxNode type = node.has("value") ? node.get("value").get("type") : node.get("return_type");
    SyntaxNode details = type.get("type_info");
    if (!details.text("collation").isEmpty()) {
      throw new RefusedExpression("Spark has other collations");
    }
    return switch (type.text("id")) {
      case "" -> StoredType.BOOLEAN;
      case "NULL" -> PlainClass.INT32.type();
      case "DECIMAL" ->
          new StoredType("DECIMAL(" + details.text("width") + "," + details.text("scale") + ")");
      default -> new StoredType(type.text("id"));
    };
  }

  /** Returns this node, or refuses it if Spark would sort its values differently. */
  BoundExpression ordered() {
    if (type().isFactor()) {
      throw new RefusedExpression(
          "a factor is text in Spark, which has another order. Cast it first");
    }
    return this;
  }

  /** Returns this node in DuckDB's SQL, if it is a constant or a cast of one. */
  Optional<Field<?>> constant() {
    if (kind().equals("BOUND_CAST")) {
      StoredType to = type().isFactor() ? StoredType.VARCHAR : type();
      return get("child")
          .constant()
          .map(
              value ->
                  node.is("try_cast")
                      ? SqlFragments.expr("try_cast({0} as {1})", value, DSL.raw(to.name()))
                      : to.cast(value));
    }
    if (!kind().equals("BOUND_CONSTANT")) {
      return Optional.empty();
    }
    SyntaxNode value = node.get("value");
    return Optional.of(
        type().cast(value.is("is_null") ? SqlFragments.expr("null") : inline(text(value))));
  }

  private String text(SyntaxNode value) {
    SyntaxNode wide = value.object().get("value").isJsonObject() ? value.get("value") : null;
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
