package dev.annals.internal.read.sas;

import dev.annals.internal.read.Format;
import dev.annals.internal.read.ReadSettings;
import dev.annals.internal.read.Reading;
import dev.annals.internal.read.Signatures;
import dev.annals.internal.read.Workbench;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/** SAS data sets. */
public final class SasFormat implements Format {
  @Override
  public String kind() {
    return "sas";
  }

  @Override
  public List<String> extensions() {
    return List.of(".sas7bdat");
  }

  @Override
  public ReadSettings relevant(ReadSettings all) {
    return new ReadSettings(
        all.encoding(), null, null, null, null, all.specialMissing(), all.lowerNames());
  }

  @Override
  public Reading open(Path file, ReadSettings settings, Workbench bench) throws IOException {
    Signatures.expect(file, Signatures.SAS);
    FileChannel channel = FileChannel.open(file);
    try {
      return new SasReading(SasFile.read(file, channel, settings), settings, bench);
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }
}
