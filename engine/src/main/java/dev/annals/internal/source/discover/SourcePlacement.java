package dev.annals.internal.source.discover;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a source's name puts it.
 *
 * @param period a month, day or quarter in the name, such as {@code 201803}
 * @param delivery what the names of all deliveries of the same file have in common
 * @param keys the columns that partition folders other than the year's give, as in {@code sex=F}
 */
public record SourcePlacement(
    String register,
    @Nullable Integer year,
    @Nullable String period,
    String delivery,
    Map<String, @Nullable String> keys) {}
