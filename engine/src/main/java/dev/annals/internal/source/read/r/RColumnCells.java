package dev.annals.internal.source.read.r;

import org.jspecify.annotations.Nullable;

/**
 * Where the cells of a column are.
 *
 * @param first the element of its first row, which is not 0 in a matrix
 * @param scale what its numbers are multiplied by
 * @param levels those of a factor
 */
record RColumnCells(
    RElements elements, long first, double scale, @Nullable FactorLevelTable levels) {}
