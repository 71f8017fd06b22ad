package dev.annals.internal.sql.dictionary;

import dev.annals.internal.sql.Names;

/** How alike two names are. */
public final class Likeness {
  private Likeness() {}

  /** The number of characters to add, remove or replace, whatever their case. */
  public static int distance(String one, String other) {
    return Names.distance(one, other);
  }
}
