package dev.annals.internal.source.read.sas;

import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Set;

/** SAS data sets. */
public final class SasFormat extends RowFormat {

  public SasFormat() {
    super(FileSignatures.SAS);
  }

  @Override
  public String kind() {
    return "sas";
  }

  @Override
  public List<String> extensions() {
    return List.of(".sas7bdat");
  }

  @Override
  public Set<SettingGroup> settings() {
    return Set.of(SettingGroup.ENCODING, SettingGroup.SPECIAL_MISSING, SettingGroup.CATALOGS);
  }

  @Override
  protected RowFile describe(SourceInput input, FileChannel channel, ReadSettings settings)
      throws IOException {
    return SasFile.read(RandomAccessBytes.of(channel)).describe(input, settings);
  }
}
