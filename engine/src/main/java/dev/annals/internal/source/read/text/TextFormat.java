package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.source.read.FileSignatures;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SettingGroup;
import dev.annals.internal.source.read.SourceFormat;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.SourceReading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Delimited text. */
public final class TextFormat extends SourceFormat {

  public TextFormat() {
    super(
        "csv",
        List.of(".csv", ".tsv", ".txt"),
        SettingGroup.ENCODING,
        SettingGroup.DELIMITER,
        SettingGroup.HEADER,
        SettingGroup.TYPING);
  }

  /**
   * Revision 1 corrected notes below a table, columns parted by spaces, and padded missing cells.
   * Revision 2 noticed missing cells beyond the last column, and read {@code 2020/1/31 10:00}.
   */
  @Override
  public int revision() {
    return 2;
  }

  @Override
  public SourceReading open(SourceInput input, ReadSettings settings, ReadContext context)
      throws IOException {
    FileSignatures.expectText(input.file());
    TextTable table = new TextTable(TextFile.of(input, settings), settings, context);
    try {
      return table.withoutMargins();
    } catch (IOException | RuntimeException e) {
      table.close();
      throw e;
    }
  }

  /**
   * The untyped table in a scratch file with commas, which is deleted when the reading is closed.
   */
  public static SourceReading ofSheet(
      Path rows, SheetGrid grid, ReadSettings settings, ReadContext context) throws IOException {
    return new TextTable(
            new TextFile(rows, "", UTF_8, 0, Files.size(rows), false, true, grid),
            settings,
            context)
        .withoutMargins();
  }
}
