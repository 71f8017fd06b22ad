package dev.annals.internal.source.read;

import java.io.IOException;
import java.util.List;
import java.util.Set;

/** A kind of file that Annals reads. */
public interface SourceFormat {

  /** Its short name, as in {@code annals list --kind}. */
  String kind();

  /** Its extensions, in lower case and with the dot. */
  List<String> extensions();

  /** The groups of reading options that affect it. An option of any other group is idle. */
  Set<SettingGroup> settings();

  /** Reads the file's header or first rows. */
  SourceReading open(SourceInput input, ReadSettings settings, ReadContext bench)
      throws IOException;
}
