package dev.annals.internal.source.read;

import java.nio.file.Path;
import java.util.List;

/**
 * A source's bytes, unpacked if need be.
 *
 * @param name its own file name, for messages
 * @param catalogs the SAS catalogs beside it, likeliest first
 */
public record SourceInput(Path file, String name, List<SourceInput> catalogs) {}
