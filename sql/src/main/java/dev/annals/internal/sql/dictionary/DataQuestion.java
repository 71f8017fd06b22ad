package dev.annals.internal.sql.dictionary;

/**
 * Something that only a part's cells can tell.
 *
 * @param aggregate SQL that gives one value over the part's rows
 */
public record DataQuestion(PartFile file, String partId, String aggregate) {}
