package dev.annals.internal.sql.dictionary;

import dev.annals.internal.sql.classes.Uniclass;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a register's dictionary held before, which the next one keeps.
 *
 * @param variables in column order
 */
public record Choices(List<KnownVariable> variables, List<KnownColumn> columns) {
  public static final Choices NONE = new Choices(List.of(), List.of());

  /**
   * A variable as it was.
   *
   * @param uniclass its class then, as text
   * @param chosen the class that the user set, if any
   */
  public record KnownVariable(
      String uniname, String uniclass, @Nullable Uniclass chosen, double coverage) {}

  /**
   * A part's column as it was mapped.
   *
   * @param uniname null where the column is left out of the register
   */
  public record KnownColumn(@Nullable Integer year, String name, @Nullable String uniname) {}
}
