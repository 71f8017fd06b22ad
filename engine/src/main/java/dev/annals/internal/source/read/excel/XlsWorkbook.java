package dev.annals.internal.source.read.excel;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.OldExcelFormatException;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** A workbook of Excel 97 to 2003. Its cells may be stored in any order, so POI holds them all. */
final class XlsWorkbook implements SheetSource {
  /** A cell of 6 bytes in the file takes POI about 120. */
  private static final int HEAP_PER_BYTE = 20;

  private final HSSFWorkbook book;
  private final NumberStyles styles;

  private XlsWorkbook(HSSFWorkbook book) {
    this.book = book;
    styles = new NumberStyles(this::format, book.getInternalWorkbook().isUsing1904DateWindowing());
  }

  static XlsWorkbook open(Path file) throws IOException {
    long most = Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE;
    if (Files.size(file) > most) {
      throw new UnreadableSource(
          "an .xls workbook is read whole, and Java's memory holds one of at most "
              + Phrases.count(most, "byte")
              + ". Save it as .xlsx, or give Java more with -Xmx");
    }
    try (POIFSFileSystem parts = new POIFSFileSystem(FileChannel.open(file), true, true)) {
      return new XlsWorkbook(new HSSFWorkbook(parts.getRoot(), false));
    } catch (EncryptedDocumentException e) {
      throw new UnreadableSource("the workbook has a password. Save it again without one");
    } catch (OldExcelFormatException e) {
      throw new UnreadableSource(
          "the workbook is from Excel 95 or earlier. Save it again as .xlsx");
    } catch (IOException | RuntimeException e) {
      throw new UnreadableSource(
          "this is not an .xls workbook that can be read: it is cut short, damaged, or another"
              + " kind of Office document");
    }
  }

  @Override
  public List<ExcelWorkbook.Sheet> sheets() {
    return IntStream.range(0, book.getNumberOfSheets())
        .mapToObj(
            i ->
                new ExcelWorkbook.Sheet(
                    book.getSheetName(i),
                    book.getSheetVisibility(i) != SheetVisibility.VISIBLE,
                    Integer.toString(i)))
        .toList();
  }

  @Override
  public void read(ExcelWorkbook.Sheet sheet, Predicate<SheetCell> wantsMore) {
    for (Row row : book.getSheetAt(Integer.parseInt(sheet.id()))) {
      for (Cell cell : row) {
        SheetCell filled = cellOf(sheet, cell);
        if (filled != null && !wantsMore.test(filled)) {
          return;
        }
      }
    }
  }

  @Override
  public void close() throws IOException {
    book.close();
  }

  private @Nullable SheetCell cellOf(ExcelWorkbook.Sheet sheet, Cell cell) {
    try {
      CellType type = cell.getCellType();
      return switch (type == CellType.FORMULA ? cell.getCachedFormulaResultType() : type) {
        case NUMERIC ->
            styles.cell(
                cell.getRowIndex(),
                cell.getColumnIndex(),
                cell.getNumericCellValue(),
                cell.getCellStyle().getIndex());
        case STRING -> of(cell, SheetCell.Type.TEXT, cell.getStringCellValue());
        case BOOLEAN ->
            of(cell, SheetCell.Type.LOGICAL, cell.getBooleanCellValue() ? "TRUE" : "FALSE");
        case ERROR ->
            of(
                cell,
                SheetCell.Type.ERROR,
                FormulaError.forInt(cell.getErrorCellValue()).getString());
        default -> null;
      };
    } catch (RuntimeException e) {
      throw new UnreadableSource("its sheet " + sheet.name() + " is damaged");
    }
  }

  private static @Nullable SheetCell of(Cell cell, SheetCell.Type type, String text) {
    return text.isEmpty()
        ? null
        : new SheetCell(cell.getRowIndex(), cell.getColumnIndex(), type, text, 0);
  }

  private CellFormat format(int style) {
    int id = book.getInternalWorkbook().getExFormatAt(style).getFormatIndex();
    return CellFormat.of(
        id,
        book.getInternalWorkbook().getFormats().stream()
            .filter(format -> format.getIndexCode() == id)
            .map(format -> format.getFormatString())
            .reduce((earlier, later) -> later)
            .orElse(null));
  }
}
