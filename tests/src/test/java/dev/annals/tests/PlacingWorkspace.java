package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** A workspace for tests of where sources go, and of the command that a build prints. */
abstract class PlacingWorkspace extends CommandWorkspace {
  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

  /** The arguments of the one command that a run has printed. */
  static String offered(String printed) {
    List<String> commands =
        printed
            .lines()
            .filter(line -> line.matches("  (To mend it|To add it|Or else): .*"))
            .toList();
    assertThat(commands).as(printed).hasSize(1);
    return commands.get(0).replaceFirst(".*?: annals ", "");
  }

  /** Runs a printed command, which must succeed. */
  static String paste(String command) {
    return succeeded(
        annals(
            WORD.matcher(command)
                .results()
                .map(word -> word.group(word.group(1) == null ? 2 : 1))
                .toArray()));
  }

  /** The register, year, period and number of rows of each of the store's sources. */
  List<String> placed() {
    return query(
        "select concat_ws(' ', register, year, period, rows_kept) as line from dictionary.sources"
            + " order by line");
  }

  /** Writes a workbook. Each sheet has its own name and its place in its one row. */
  void workbook(String name, String... sheets) throws IOException {
    try (XSSFWorkbook book = new XSSFWorkbook()) {
      for (String title : sheets) {
        Sheet sheet = book.createSheet(title);
        sheet.createRow(0).createCell(0).setCellValue("label");
        sheet.getRow(0).createCell(1).setCellValue("n");
        sheet.createRow(1).createCell(0).setCellValue("of " + title);
        sheet.getRow(1).createCell(1).setCellValue(7);
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      book.write(out);
      bytes(name, out.toByteArray());
    }
  }
}
