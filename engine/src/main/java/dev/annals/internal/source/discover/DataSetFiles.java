package dev.annals.internal.source.discover;

import dev.annals.internal.source.formats.FormatRegistry;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * What Arrow, Spark, Hive, Trino, Dask, pandas, Polars and DuckDB call the files of a folder that
 * is one data set. Such a name says nothing of register or year.
 */
final class DataSetFiles {
  /** Names that no person gives a file. */
  private static final Pattern GENERATED =
      Pattern.compile(
          "(?i)part-([rm]-)?\\d{5}([-_.].*)?|[0-9a-f]{32}.*|(.*-)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}.*"
              + "|0\\d{4,}(_\\d+(_copy_\\d+)?)?|\\d{8}_\\d{6}_\\d{5}_\\w{5}([-_].*)?");

  /** Names that could also be those of different tables. */
  private static final Pattern NUMBERED =
      Pattern.compile("(?i)(part|data|chunk)[-_.]?\\d{1,3}([-_.]\\d{1,3})*(\\.\\w+)?|\\d{1,3}");

  private static final Pattern IN_PARTITION =
      Pattern.compile("(?i)(part|data)[-_.][0-9a-f].*|[0-9a-f-]{32}.*|0\\d*|\\d{1,3}");

  /** What Spark and Hive leave beside the data. */
  private static final Pattern MARKER =
      Pattern.compile("_(SUCCESS|metadata|common_metadata|temporary|(started|committed)_.*)");

  private DataSetFiles() {}

  /** Whether the file is one of several that its folder names. */
  static boolean isChunk(Path file, PartitionFolders partition) {
    String stem = PathNaming.stem(file);
    String folder = PartitionFolders.stem(partition.above());
    boolean looksLikeDataSet =
        FormatRegistry.extension(file).equals(".parquet")
            || (partition.above() != null && FormatRegistry.of(partition.above()).isPresent())
            || YearInName.of(folder).isPresent();
    return isGenerated(stem)
        || (partition.isPresent() && IN_PARTITION.matcher(stem).matches())
        || (looksLikeDataSet && NUMBERED.matcher(stem).matches());
  }

  /** A name of its own before an identifier, as in {@code bef2019-<uuid>}, still counts. */
  private static boolean isGenerated(String stem) {
    return GENERATED.matcher(stem).matches() && !stem.matches("(?i)(?!part|data)[a-z]*[g-z].*");
  }

  /** Hive and Trino write Parquet files without an extension. */
  static boolean isBareParquet(Path file) {
    return FormatRegistry.extension(file).isEmpty() && isGenerated(PathNaming.stem(file));
  }

  static boolean isMarker(String name) {
    return MARKER.matcher(name).matches();
  }
}
