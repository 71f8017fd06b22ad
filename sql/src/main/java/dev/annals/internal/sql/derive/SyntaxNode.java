package dev.annals.internal.sql.derive;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import java.io.StringReader;
import java.util.List;
import java.util.stream.Stream;

/** A node of a syntax tree or plan in DuckDB's JSON. A key that it lacks reads as empty. */
public record SyntaxNode(JsonObject object) {
  /** Reads a syntax tree or a plan, or refuses with the error that DuckDB gave instead. */
  public static SyntaxNode read(String text) {
    JsonReader reader = new JsonReader(new StringReader(text));
    reader.setNestingLimit(Integer.MAX_VALUE);
    SyntaxNode root = new SyntaxNode(JsonParser.parseReader(reader).getAsJsonObject());
    if (root.is("error")) {
      throw new RefusedExpression(root.text("error_message"));
    }
    return root;
  }

  public boolean has(String key) {
    return object.has(key) && !object.get(key).isJsonNull();
  }

  public boolean is(String key) {
    return text(key).equals("true");
  }

  public String text(String key) {
    return has(key) && object.get(key).isJsonPrimitive() ? object.get(key).getAsString() : "";
  }

  public SyntaxNode get(String key) {
    return new SyntaxNode(has(key) ? object.getAsJsonObject(key) : new JsonObject());
  }

  public List<SyntaxNode> list(String key) {
    return has(key) ? nodes(object.get(key)).toList() : List.of();
  }

  /** Returns this node's children, under whatever key. */
  public Stream<SyntaxNode> below() {
    return object.asMap().values().stream().flatMap(SyntaxNode::nodes);
  }

  private static Stream<SyntaxNode> nodes(JsonElement element) {
    if (element.isJsonArray()) {
      return element.getAsJsonArray().asList().stream().flatMap(SyntaxNode::nodes);
    }
    return element.isJsonObject()
        ? Stream.of(new SyntaxNode(element.getAsJsonObject()))
        : Stream.empty();
  }
}
