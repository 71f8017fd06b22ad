package dev.annals.internal.read.parquet;

import dev.annals.internal.read.Format;
import dev.annals.internal.read.ReadSettings;
import dev.annals.internal.read.Reading;
import dev.annals.internal.read.Signatures;
import dev.annals.internal.read.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Parquet files. */
public final class ParquetFormat implements Format {
  @Override
  public String kind() {
    return "parquet";
  }

  @Override
  public List<String> extensions() {
    return List.of(".parquet", ".parq");
  }

  @Override
  public ReadSettings relevant(ReadSettings all) {
    return new ReadSettings(null, null, null, null, null, null, all.lowerNames());
  }

  @Override
  public Reading open(Path file, ReadSettings settings, Workbench bench) throws IOException {
    Signatures.expect(file, Signatures.PARQUET);
    return new ParquetReading(file, bench);
  }
}
