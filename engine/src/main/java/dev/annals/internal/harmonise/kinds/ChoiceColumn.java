package dev.annals.internal.harmonise.kinds;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of a kind's table and sheet. Every cell is text.
 *
 * @param name its name in the database table
 * @param header its name in the sheet
 * @param isOptional whether a sheet may lack it
 * @param cell gives a choice's cell
 */
public record ChoiceColumn<T>(
    String name, String header, boolean isOptional, Function<T, @Nullable String> cell) {
  static <T> ChoiceColumn<T> of(String name, Function<T, @Nullable String> cell) {
    return new ChoiceColumn<>(name, name, false, cell);
  }

  static <T> ChoiceColumn<T> optional(String name, Function<T, @Nullable String> cell) {
    return new ChoiceColumn<>(name, name, true, cell);
  }
}
