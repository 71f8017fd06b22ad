package dev.annals.internal.use.profile;

import java.util.List;

/**
 * A variable's values in bins of one round width, the same in every year.
 *
 * @param edges one more than the bins. A bin holds its lower edge.
 * @param counts for each part, the cells in each bin
 */
public record ValueHistogram(List<String> edges, List<List<Long>> counts) {}
