package dev.annals.internal.source.read.excel;

import dev.annals.internal.source.read.Format;
import dev.annals.internal.source.read.Input;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.Reading;
import dev.annals.internal.source.read.Setting;
import dev.annals.internal.source.read.Signatures;
import dev.annals.internal.source.read.Workbench;
import dev.annals.internal.source.read.text.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * A sheet of an .xlsx workbook. It is written out as text, and finds its header and types as a text
 * file does.
 */
public final class ExcelFormat implements Format {

  @Override
  public String kind() {
    return "excel";
  }

  @Override
  public List<String> extensions() {
    return List.of(".xlsx", ".xlsm");
  }

  @Override
  public Set<Setting> settings() {
    return Set.of(Setting.CELLS, Setting.SHEET);
  }

  @Override
  public Reading open(Input input, ReadSettings settings, Workbench bench) throws IOException {
    Signatures.expect(input.file(), Signatures.ZIP);
    Path rows = bench.scratchFile();
    try {
      return TextFormat.ofSheet(
          rows, SheetText.write(input.file(), settings, rows), settings, bench);
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(rows);
      throw e;
    }
  }
}
