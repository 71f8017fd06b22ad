package dev.annals.internal.source.discover;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a source's name puts it.
 *
 * @param period a month, day, quarter, range of years or wave in the name, such as {@code 201803}
 * @param delivery what the names of all deliveries of the same file have in common
 * @param keys the columns that partition folders other than the year's give, as in {@code sex=F}
 * @param rest the text after the year or wave, which is no part of the register's name
 * @param moves whether an option of this run puts it here, so that it leaves any other part
 */
public record SourcePlacement(
    String register,
    @Nullable Integer year,
    @Nullable String period,
    String delivery,
    Map<String, @Nullable String> keys,
    String rest,
    boolean moves) {

  public SourcePlacement(
      String register,
      @Nullable Integer year,
      @Nullable String period,
      String delivery,
      Map<String, @Nullable String> keys) {
    this(register, year, period, delivery, keys, "", false);
  }

  public SourcePlacement in(String otherRegister) {
    return new SourcePlacement(otherRegister, year, period, delivery, keys, rest, moves);
  }

  /** Files of different periods are never deliveries of each other. */
  public SourcePlacement at(@Nullable Integer otherYear, @Nullable String otherPeriod) {
    String name =
        period != null && delivery.startsWith(period)
            ? delivery.substring(period.length())
            : delivery;
    return new SourcePlacement(
        register,
        otherYear,
        otherPeriod,
        Objects.equals(period, otherPeriod) ? delivery : Objects.toString(otherPeriod, "") + name,
        keys,
        rest,
        moves);
  }

  /** The same place, to which the source moves if it was asked for here or before. */
  public SourcePlacement moving(boolean asked) {
    return new SourcePlacement(register, year, period, delivery, keys, rest, moves || asked);
  }

  SourcePlacement followedBy(String text) {
    return new SourcePlacement(register, year, period, delivery, keys, text, moves);
  }

  /** The register under {@code --split}. A number that ends the text counts chunks of one table. */
  public String splitRegister() {
    String table = rest.replaceFirst("(?<=\\p{L})[-_. (]+\\d+\\)?$", "");
    return table.isEmpty() ? register : register + "_" + table;
  }
}
