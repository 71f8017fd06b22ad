package dev.annals.internal.sql.derive;

import dev.annals.internal.sql.NameComparison;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A name and the SQL that gives its value, as the user wrote them. A store keeps it as JSON, so the
 * names of its components are part of the store's format.
 */
public record Assignment(String name, String expression) {
  public static final String FORM = "it is not an assignment. Write name := expression";

  private static final Pattern LINE =
      Pattern.compile(
          "[\\h\\s]*+(?:([\\p{L}_][\\p{L}\\p{M}\\p{N}_]*+)|\"((?:[^\"]|\"\")++)\")[\\h\\s]*+:=(.*)",
          Pattern.DOTALL);

  public static Optional<Assignment> parse(String line) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String name = parts.group(1) == null ? parts.group(2).replace("\"\"", "\"") : parts.group(1);
    return Optional.of(new Assignment(name, parts.group(3).strip()));
  }

  /** Returns whether the name only serves later assignments, and stays out of the result. */
  public boolean isTemporary() {
    return name.startsWith("_");
  }

  public boolean assigns(String other) {
    return NameComparison.fold(name).equals(NameComparison.fold(other));
  }

  @Override
  public String toString() {
    return name + " := " + expression;
  }
}
