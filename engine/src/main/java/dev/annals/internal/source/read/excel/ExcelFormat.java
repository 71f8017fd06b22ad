package dev.annals.internal.source.read.excel;

import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.text.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A sheet of a workbook. It is written out as text, and finds its header and types as a text file
 * does.
 */
public class ExcelFormat extends SourceFormat {

  public ExcelFormat() {
    this(List.of(".xlsx", ".xlsm"));
  }

  ExcelFormat(List<String> extensions) {
    super("excel", extensions, SettingGroup.HEADER, SettingGroup.TYPING, SettingGroup.SHEET);
  }

  /**
   * Revision 1 corrected notes below a table, padded missing cells, and which formats are dates.
   * Revision 2 read the text {@code 2020/1/31 10:00} as a datetime.
   */
  @Override
  public int revision() {
    return 2;
  }

  @Override
  public List<SheetEntry> sheets(Path file) throws IOException {
    try (SheetSource book = SheetSource.open(file)) {
      boolean isAlone = book.sheets().size() == 1;
      return book.sheets().stream()
          .map(
              sheet ->
                  new SheetEntry(
                      sheet.name(),
                      isAlone || (!sheet.hidden() && SheetText.isFilled(book, sheet))))
          .toList();
    }
  }

  @Override
  public SourceReading open(SourceInput input, ReadSettings settings, ReadContext context)
      throws IOException {
    Path rows = context.scratchFile();
    try {
      return TextFormat.ofSheet(
          rows, SheetText.write(input.file(), settings, rows), settings, context);
    } catch (IOException | RuntimeException e) {
      Files.deleteIfExists(rows);
      throw e;
    }
  }
}
