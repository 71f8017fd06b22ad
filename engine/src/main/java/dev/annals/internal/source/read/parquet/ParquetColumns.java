package dev.annals.internal.source.read.parquet;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.parquet.ParquetFooter;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.PartColumn;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.SchemaElement;
import org.jooq.impl.DSL;

/** The columns of any Parquet file, as DuckDB sees them. */
public final class ParquetColumns {
  private ParquetColumns() {}

  /** Names that are equal but for case come back with DuckDB's suffixes. */
  public static List<PartColumn> describe(DuckDbSession session, Path file, ParquetFooter footer) {
    for (SchemaElement element : footer.metadata().getSchema()) {
      if (element.getPrecision() > Uniclass.Decimal.MAX_PRECISION) {
        throw new UnreadableSource(
            "column "
                + element.getName()
                + " is a decimal of "
                + element.getPrecision()
                + " digits, and no more than "
                + Uniclass.Decimal.MAX_PRECISION
                + " can be kept");
      }
    }
    Set<String> empty = footer.emptyColumns();
    return session.list(
        DSL.sql(
            "describe select * from {0}", SqlFragments.parquet(file.toAbsolutePath().toString())),
        row ->
            new PartColumn(
                row.getString(1), type(row.getString(2)), null, empty.contains(row.getString(1))));
  }

  /** Arrow's type for a column of nothing cannot be written, and is R's logical. */
  private static StoredType type(String name) {
    return name.equals("\"NULL\"") ? StoredType.BOOLEAN : new StoredType(name);
  }
}
