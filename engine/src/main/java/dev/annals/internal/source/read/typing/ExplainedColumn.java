package dev.annals.internal.source.read.typing;

import dev.annals.Inspection;
import java.util.Map;
import java.util.Optional;

/** How a column came by its class. */
public record ExplainedColumn(Map<String, Long> cells, Optional<Inspection.Obstacle> obstacle)
    implements Inspection.Explanation {}
