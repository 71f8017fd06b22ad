package dev.annals.internal.base.parquet;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;

/**
 * Drops the last columns of a Parquet file and renames the others, by changing its footer alone.
 */
public final class FooterProjection {
  private FooterProjection() {}

  /** Keeps as many columns as there are names. The pages of the others stay, unread. */
  public static void keep(Path file, List<String> names) throws IOException {
    ParquetFooter footer = ParquetFooter.read(file);
    FileMetaData metadata = footer.metadata();
    List<SchemaElement> schema =
        new ArrayList<>(List.of(metadata.getSchema().get(0).setNum_children(names.size())));
    Map<String, String> renamed = new HashMap<>();
    for (String name : names) {
      SchemaElement column = metadata.getSchema().get(schema.size());
      renamed.put(column.getName(), name);
      column.setName(name);
      for (int left = 1; left > 0; left--) {
        SchemaElement element = metadata.getSchema().get(schema.size());
        schema.add(element);
        left += element.getNum_children();
      }
    }

    int leaves = (int) schema.stream().filter(SchemaElement::isSetType).count();
    metadata.setSchema(schema);
    if (metadata.isSetColumn_orders()) {
      metadata.setColumn_orders(metadata.getColumn_orders().subList(0, leaves));
    }
    for (RowGroup group : metadata.getRow_groups()) {
      group.setColumns(group.getColumns().subList(0, leaves));
      for (ColumnChunk chunk : group.getColumns()) {
        List<String> path = chunk.getMeta_data().getPath_in_schema();
        path.set(0, Objects.requireNonNull(renamed.get(path.get(0))));
      }
    }
    try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
      ParquetFooter.write(metadata, out.truncate(footer.start()).position(footer.start()));
    }
  }
}
