package dev.annals.internal.read.text;

import dev.annals.internal.read.Format;
import dev.annals.internal.read.ReadSettings;
import dev.annals.internal.read.Reading;
import dev.annals.internal.read.Signatures;
import dev.annals.internal.read.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Delimited text. */
public final class TextFormat implements Format {
  @Override
  public String kind() {
    return "csv";
  }

  @Override
  public List<String> extensions() {
    return List.of(".csv", ".tsv");
  }

  @Override
  public ReadSettings relevant(ReadSettings all) {
    return new ReadSettings(
        all.encoding(),
        all.delimiter(),
        all.decimalMark(),
        all.na(),
        all.skip(),
        null,
        all.lowerNames());
  }

  @Override
  public Reading open(Path file, ReadSettings settings, Workbench bench) throws IOException {
    Signatures.expectText(file);
    TextReading reading = new TextReading(TextFile.of(file, settings), settings, bench);
    try {
      reading.guess();
      return reading;
    } catch (IOException | RuntimeException e) {
      reading.close();
      throw e;
    }
  }
}
