package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;

/**
 * A workbook of one sheet, whose rows go straight into the archive. POI's streaming writer would
 * keep the whole sheet in the shared temporary folder first.
 */
final class ExcelWriter implements FormatWriter {
  private static final int MAX_ROWS = 1_048_575;
  private static final int MAX_COLUMNS = 16_384;

  /** The parts that are the same in every workbook, and the resource that holds each. */
  private static final List<Map.Entry<String, String>> FIXED_PARTS =
      List.of(
          Map.entry("[Content_Types].xml", "content-types.xml"),
          Map.entry("_rels/.rels", "package-relations.xml"),
          Map.entry("xl/workbook.xml", "workbook.xml"),
          Map.entry("xl/_rels/workbook.xml.rels", "workbook-relations.xml"),
          Map.entry("xl/styles.xml", "styles.xml"));

  private final ExportSurvey survey;

  ExcelWriter(ExportDataset all, SummaryBuilder summary) {
    all.requireColumns(MAX_COLUMNS, "a sheet of Excel", "column");
    survey = ExportSurvey.of(all, FormatLimits.EXCEL, summary);
    long blank = all.blankRows();
    if (blank > 0) {
      summary.tell(
          warning(
              "blank-rows",
              "the sheet has "
                  + Phrases.count(blank, "row")
                  + " with no value, which programs that read it may pass over"));
    }
  }

  @Override
  public long maxRows() {
    return MAX_ROWS;
  }

  @Override
  public long write(ExportDataset rows, Path file) throws IOException {
    long count = survey.rows() > MAX_ROWS ? rows.count() : survey.rows();
    if (count > MAX_ROWS) {
      throw new UnreadableSource(
          "a sheet of Excel holds "
              + Phrases.count(MAX_ROWS, "row")
              + " below its header, and there are "
              + Phrases.number(count)
              + ". Choose another format, or split them with export --max-size");
    }

    // In a file that it can seek in, the library uses Zip64 only where it must, as Excel wants.
    try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file)) {
      zip.setLevel(Deflater.BEST_SPEED);
      for (Map.Entry<String, String> part : FIXED_PARTS) {
        zip.putArchiveEntry(new ZipArchiveEntry(part.getKey()));
        try (InputStream content = ExcelWriter.class.getResourceAsStream(part.getValue())) {
          Objects.requireNonNull(content).transferTo(zip);
        }
        zip.closeArchiveEntry();
      }

      zip.putArchiveEntry(new ZipArchiveEntry("xl/worksheets/sheet1.xml"));
      try {
        ExcelSheet sheet = new ExcelSheet(survey.columns(), zip);
        long written = ExportCursor.forEach(rows, survey.values(rows), sheet::add);
        sheet.finish();
        return written;
      } finally {
        zip.closeArchiveEntry();
      }
    }
  }
}
