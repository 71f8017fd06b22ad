package dev.annals.internal.source.read.parquet;

import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Parquet files. */
public final class ParquetFormat implements SourceFormat {
  @Override
  public String kind() {
    return "parquet";
  }

  @Override
  public List<String> extensions() {
    return List.of(".parquet", ".parq");
  }

  @Override
  public Set<SettingGroup> settings() {
    return Set.of();
  }

  @Override
  public SourceReading open(SourceInput input, ReadSettings settings, ReadContext bench)
      throws IOException {
    FileSignatures.expect(input.file(), FileSignatures.PARQUET);
    return new ParquetReading(input.file(), bench);
  }
}
