package dev.annals.internal.source.read.parquet;

import dev.annals.internal.source.read.Format;
import dev.annals.internal.source.read.Input;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.Reading;
import dev.annals.internal.source.read.Setting;
import dev.annals.internal.source.read.Signatures;
import dev.annals.internal.source.read.Workbench;
import java.io.IOException;
import java.util.List;
import java.util.Set;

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
  public Set<Setting> settings() {
    return Set.of();
  }

  @Override
  public Reading open(Input input, ReadSettings settings, Workbench bench) throws IOException {
    Signatures.expect(input.file(), Signatures.PARQUET);
    return new ParquetReading(input.file(), bench);
  }
}
