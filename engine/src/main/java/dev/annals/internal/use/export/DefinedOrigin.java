package dev.annals.internal.use.export;

import java.util.Map;

/**
 * What an exported defined table is made from.
 *
 * @param select as the user wrote it
 * @param registers the register of each part that it can read, by the part's id
 */
public record DefinedOrigin(String select, Map<String, String> registers) {}
