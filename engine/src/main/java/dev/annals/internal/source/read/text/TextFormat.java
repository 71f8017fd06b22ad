package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.Format;
import dev.annals.internal.source.read.Input;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.Reading;
import dev.annals.internal.source.read.Setting;
import dev.annals.internal.source.read.Signatures;
import dev.annals.internal.source.read.Workbench;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Delimited text. */
public final class TextFormat implements Format {

  @Override
  public String kind() {
    return "csv";
  }

  @Override
  public List<String> extensions() {
    return List.of(".csv", ".tsv", ".txt");
  }

  @Override
  public Set<Setting> settings() {
    return Set.of(Setting.ENCODING, Setting.DELIMITER, Setting.CELLS);
  }

  @Override
  public Reading open(Input input, ReadSettings settings, Workbench bench) throws IOException {
    Signatures.expectText(input.file());
    TextTable table = new TextTable(TextFile.of(input, settings), settings, bench);
    try {
      return settings.types().isPlainlySafe() ? new SafeReading(table, settings) : table.prepared();
    } catch (IOException | RuntimeException e) {
      table.close();
      throw e;
    }
  }

  /**
   * The untyped table in a scratch file with commas, which is deleted when the reading is closed.
   */
  public static Reading ofSheet(Path rows, Grid grid, ReadSettings settings, Workbench bench)
      throws IOException {
    return new TextTable(new TextFile(rows, "", UTF_8, 0, true, grid), settings, bench).prepared();
  }
}
