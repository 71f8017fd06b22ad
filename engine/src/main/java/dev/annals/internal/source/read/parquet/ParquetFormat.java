package dev.annals.internal.source.read.parquet;

import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.util.List;

/** Parquet files. */
public final class ParquetFormat extends SourceFormat {
  public ParquetFormat() {
    super("parquet", List.of(".parquet", ".parq"));
  }

  @Override
  public SourceReading open(SourceInput input, ReadSettings settings, ReadContext context)
      throws IOException {
    FileSignatures.expect(input.file(), FileSignatures.PARQUET);
    return new ParquetReading(input.file(), context);
  }
}
