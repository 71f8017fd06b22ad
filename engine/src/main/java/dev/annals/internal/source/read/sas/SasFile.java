package dev.annals.internal.source.read.sas;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.rows.FileText;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.rows.RowColumn;
import dev.annals.internal.source.read.rows.RowFile;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An open data set, and its header and metadata. */
record SasFile(RandomAccessBytes bytes, SasHeader header, SasMetadata metadata) {

  static SasFile read(RandomAccessBytes bytes) throws IOException {
    SasHeader header = SasHeader.read(bytes);
    return new SasFile(bytes, header, SasMetadata.read(new SasPageReader(bytes, header), header));
  }

  RowFile describe(SourceInput input, ReadSettings settings) {
    FileText text =
        new FileText(input, settings, SasCharsets.declared(header.encoding(), input, settings));
    SasUserFormats formats = new SasUserFormats(input, settings, text);
    List<RowColumn> columns =
        IntStream.range(0, (int) metadata.columnCount)
            .mapToObj(i -> column(i, text, formats))
            .toList();
    return new RowFile(
        text,
        columns,
        rowLength(),
        Math.min(rowLength(), (long) (header.pageSize() / rowsPerPage())),
        OptionalLong.of(metadata.rowCount - metadata.deletedCount),
        this::divide);
  }

  int rowLength() {
    return (int) metadata.rowLength;
  }

  private double rowsPerPage() {
    return Math.max(1, (double) metadata.rowCount / header.pageCount());
  }

  private List<RowFile.Stretch> divide(int rowsEach) {
    long pages = (long) Math.ceil(rowsEach / rowsPerPage());
    return LongStream.iterate(
            metadata.firstRowPage,
            first -> first == metadata.firstRowPage || first < header.pageCount(),
            first -> first + pages)
        .mapToObj(first -> stretch(first, Math.min(header.pageCount(), first + pages)))
        .toList();
  }

  private RowFile.Stretch stretch(long firstPage, long endPage) {
    return new RowFile.Stretch(
        (endPage - firstPage) * header.pageSize(),
        () -> new SasRowCursor(this, firstPage, endPage));
  }

  private RowColumn column(int index, FileText text, SasUserFormats formats) {
    String name = text.of(field(metadata.names, index), "the name of column " + (index + 1));
    String label = text.label(field(metadata.labels, index), "the label of " + name);
    String format = text.of(field(metadata.formats, index), "the format of " + name);
    SasMetadata.Attributes place = metadata.attributes.get(index);
    boolean fits =
        place.offset() >= 0
            && place.width() >= 0
            && place.offset() <= metadata.rowLength - place.width();
    if (!fits || (!place.isText() && (place.width() < 2 || place.width() > Double.BYTES))) {
      throw SasMetadata.damaged(name + " does not fit in a row");
    }
    return new RowColumn(
        name,
        label,
        (int) place.offset(),
        place.width(),
        place.isText() ? ColumnStorage.TEXT : ColumnStorage.DOUBLE,
        SasDisplayFormats.dateEncoding(format),
        formats.codes(format));
  }

  private byte[] field(List<SasMetadata.Reference> references, int index) {
    return metadata.text(
        index < references.size() ? references.get(index) : SasMetadata.Reference.NONE);
  }
}
