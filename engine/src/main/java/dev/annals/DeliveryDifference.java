package dev.annals;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a delivery of one year differs from the one before it, with rows matched by the register's
 * key.
 *
 * @param year null for the undated rows
 * @param earlier the {@code source_file} of the earlier delivery, and likewise {@code later}
 * @param added the rows whose key only the later delivery has
 * @param withdrawn the rows whose key only the earlier one has
 * @param changed the rows of both that differ in some cell
 * @param changesByVariable how many of those differ in each variable, the most first
 */
public record DeliveryDifference(
    @Nullable Integer year,
    String earlier,
    String later,
    long added,
    long withdrawn,
    long changed,
    long unchanged,
    Map<String, Long> changesByVariable) {}
