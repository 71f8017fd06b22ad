package dev.annals.internal.use.export;

import java.nio.file.Path;
import java.util.List;

/** The rows of an export, and the files that they went into. */
record Written(long rows, List<Path> files) {}
