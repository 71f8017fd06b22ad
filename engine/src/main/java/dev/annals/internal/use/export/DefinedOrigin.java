package dev.annals.internal.use.export;

import java.util.Map;

/**
 * What an exported defined table is made from.
 *
 * @param select as the user wrote it
 * @param registers the register of each part that it can read, by the part's id
 * @param columns by name
 */
public record DefinedOrigin(
    String select, Map<String, String> registers, Map<String, PassedColumn> columns) {

  /**
   * What a column passes on.
   *
   * @param from the registers' variables, as in {@code bef.PNR}; empty if it is computed
   * @param definition how it, or the variables that it passes on, are computed
   * @param isOfItsYear whether each value comes from the year of its row, and not from any year
   */
  public record PassedColumn(String from, String definition, boolean isOfItsYear) {}
}
