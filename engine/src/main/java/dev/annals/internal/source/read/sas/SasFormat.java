package dev.annals.internal.source.read.sas;

import dev.annals.internal.source.read.Input;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.Setting;
import dev.annals.internal.source.read.Signatures;
import dev.annals.internal.source.read.rows.Bytes;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Set;

/** SAS data sets. */
public final class SasFormat extends RowFormat {

  public SasFormat() {
    super(Signatures.SAS);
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
  public Set<Setting> settings() {
    return Set.of(Setting.ENCODING, Setting.SPECIAL_MISSING, Setting.CATALOGS);
  }

  @Override
  protected RowFile describe(Input input, FileChannel channel, ReadSettings settings)
      throws IOException {
    return SasFile.read(Bytes.of(channel)).describe(input, settings);
  }
}
