package dev.annals.internal.use.recipe;

import static dev.annals.internal.base.message.MarkedText.quoted;
import static dev.annals.internal.base.message.MarkedText.value;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.NameComparison;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A value in a recipe, which may be missing. Asking for it as another type than it has adds a
 * mistake with its line, and gives an empty value.
 */
record TomlValue(JsonNode node, List<String> path, TomlLines lines, MistakeList mistakes) {

  /** Parses a document. A fault in its syntax is a mistake, and gives an empty table. */
  static TomlValue parse(String toml, MistakeList mistakes) {
    try {
      return new TomlValue(
          new TomlMapper().readTree(toml), List.of(), new TomlLines(toml), mistakes);
    } catch (JsonProcessingException e) {
      mistakes.add("line " + lineOf(e, toml), "it is not TOML: ", value(e.getOriginalMessage()));
      return new TomlValue(MissingNode.getInstance(), List.of(), new TomlLines(""), mistakes);
    }
  }

  /** Jackson notices a repeated key only at the token after its value, which may be far below. */
  private static int lineOf(JsonProcessingException fault, String toml) {
    int line = fault.getLocation() == null ? 1 : fault.getLocation().getLineNr();
    List<String> above = toml.lines().limit(line).toList();
    for (int count = above.size() - 1; count > 0; count--) {
      try {
        new TomlMapper().readTree(String.join("\n", above.subList(0, count)) + "\n");
        break;
      } catch (JsonProcessingException earlier) {
        if (!earlier.getOriginalMessage().equals(fault.getOriginalMessage())) {
          break;
        }
        line = count;
      }
    }
    return line;
  }

  boolean exists() {
    return !node.isMissingNode();
  }

  String key() {
    return path.isEmpty() ? "" : path.get(path.size() - 1);
  }

  String place() {
    return "line " + lines.of(path);
  }

  void mistake(Object... what) {
    mistakes.add(place(), what);
  }

  TomlValue get(String key) {
    return new TomlValue(node.path(key), TomlLines.child(path, key), lines, mistakes);
  }

  /** The values of a table, in the order in which they were written. */
  List<TomlValue> members() {
    if (exists() && !node.isObject()) {
      mistake("a table is needed here, such as { key = \"value\" }");
    }
    return node.properties().stream().map(member -> get(member.getKey())).toList();
  }

  /** Adds a mistake for each key of this table that is none of these. */
  TomlValue allowing(List<String> keys) {
    for (TomlValue member : members()) {
      if (!keys.contains(member.key())) {
        String nearest = NameComparison.nearest(member.key(), keys);
        member.mistake(
            quoted(member.key()),
            " is no key here.",
            nearest.isEmpty() ? " The keys are " + String.join(", ", keys) : nearest);
      }
    }
    return this;
  }

  /** The elements of an array. Any other value counts as an array of one. */
  List<TomlValue> elements() {
    if (!node.isArray()) {
      return exists() ? List.of(this) : List.of();
    }
    return IntStream.range(0, node.size())
        .mapToObj(i -> new TomlValue(node.get(i), TomlLines.child(path, i), lines, mistakes))
        .toList();
  }

  /** Text, a whole number or a truth value, as text. Empty if it is missing. */
  String text() {
    if (node.isContainerNode() || node.isFloatingPointNumber()) {
      mistake("text in quotes is needed here");
      return "";
    }
    return node.asText();
  }

  Optional<String> optionalText() {
    return exists() ? Optional.of(text()) : Optional.empty();
  }

  String requiredText() {
    String text = text();
    if (text.isBlank() && !node.isContainerNode()) {
      mistake(key(), " is missing");
    }
    return text;
  }

  List<String> texts() {
    return elements().stream().map(TomlValue::text).toList();
  }

  boolean isTrue() {
    if (exists() && !node.isBoolean()) {
      mistake(key(), " is true or false, without quotes");
    }
    return node.booleanValue();
  }

  /** The constant that is spelled here, as {@link Phrases#spelled} spells it. */
  <E extends Enum<E>> Optional<E> constant(Class<E> type) {
    List<E> all = List.of(type.getEnumConstants());
    String text = text();
    Optional<E> found =
        all.stream().filter(one -> Phrases.spelled(one).equalsIgnoreCase(text)).findFirst();
    if (exists() && found.isEmpty()) {
      mistake(key(), " is one of ", all.stream().map(Phrases::spelled).collect(joining(", ")));
    }
    return found;
  }

  /** Runs a check of the public API, and makes its refusal a mistake in this value. */
  <T> Optional<T> checked(Supplier<T> check) {
    try {
      return Optional.of(check.get());
    } catch (IllegalArgumentException e) {
      mistake(key(), ": ", value(String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
      return Optional.empty();
    }
  }
}
