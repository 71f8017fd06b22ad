package dev.annals.internal.sql.dictionary;

/**
 * A count or other figure that is needed from a part's cells.
 *
 * @param aggregate SQL that gives one value over the part's rows
 */
public record DataQuestion(PartFile file, String partId, String aggregate) {}
