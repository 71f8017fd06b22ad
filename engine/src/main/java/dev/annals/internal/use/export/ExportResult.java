package dev.annals.internal.use.export;

import java.nio.file.Path;
import java.util.List;

/** The rows of an export, and the files that they went into. */
record ExportResult(long rows, List<Path> files) {}
