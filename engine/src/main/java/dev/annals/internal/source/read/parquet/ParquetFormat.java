package dev.annals.internal.source.read.parquet;

import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Parquet files. */
public final class ParquetFormat extends SourceFormat {
  public ParquetFormat() {
    super("parquet", List.of(".parquet", ".parq"));
  }

  /**
   * Revision 1 applied what pandas, Arrow and R say in the footer, and took binary cells for text.
   * Revision 2 kept the value labels that R has for dates and times, and times beyond a day as
   * seconds.
   */
  @Override
  public int revision() {
    return 2;
  }

  @Override
  public boolean mayHaveMisread(Path file) {
    return ParquetReading.isAffectedByFooter(file);
  }

  @Override
  public SourceReading open(SourceInput input, ReadSettings settings, ReadContext context)
      throws IOException {
    FileSignatures.expect(input.file(), FileSignatures.PARQUET);
    return new ParquetReading(input.file(), context);
  }
}
