package dev.annals.internal.source.read.sas;

import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowFile;
import dev.annals.internal.source.read.rows.RowFormat;
import java.io.IOException;
import java.util.List;

/** SAS data sets. */
public final class SasFormat extends RowFormat {

  public SasFormat() {
    super(
        FileSignatures.SAS,
        "sas",
        List.of(".sas7bdat"),
        SettingGroup.ENCODING,
        SettingGroup.SPECIAL_MISSING,
        SettingGroup.CATALOGS);
  }

  @Override
  protected RowFile describe(SourceInput input, RandomAccessBytes bytes, ReadSettings settings)
      throws IOException {
    return SasFile.read(bytes).describe(input, settings);
  }
}
