package dev.annals.internal.sql.dictionary;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.derive.StagedQuery;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The variables that together identify a row within each year and period. A register has at most
 * one key. A store keeps it as JSON, so the component's name is part of the store's format.
 *
 * @param uninames variables that the sources give, never derived ones
 */
public record RegisterKey(List<String> uninames) {
  /** The name of the check that a key declares. */
  public static final String CHECK = "key";

  private static final Pattern NAME = Pattern.compile("\\s*+\"((?:[^\"]|\"\")++)\"|[^,;]++");

  public static Optional<RegisterKey> of(Choices choices) {
    return choices.all(RegisterKey.class).stream().findFirst();
  }

  /** Reads names that commas or semicolons separate. A name that holds one is in double quotes. */
  public static RegisterKey parse(String text) {
    return new RegisterKey(
        NAME.matcher(text)
            .results()
            .map(m -> m.group(1) == null ? m.group().strip() : m.group(1).replace("\"\"", "\""))
            .filter(name -> !name.isEmpty())
            .toList());
  }

  /** Returns the text that {@link #parse} reads. */
  public String text() {
    return uninames.stream()
        .map(name -> name.matches("(?s)\\s.*|.*\\s|.*[,;\"].*") ? StagedQuery.quoted(name) : name)
        .collect(joining(", "));
  }
}
