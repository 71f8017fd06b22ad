package dev.annals.internal.source.read.vector;

import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.parquet.CellBatch;
import dev.annals.internal.base.parquet.ColumnStorage;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The table function through which DuckDB pulls rows from decoders. */
public final class VectorScans {
  private static final String FUNCTION = "annals_scan";

  private final Map<Long, SliceDecoder> decoders = new ConcurrentHashMap<>();
  private final AtomicLong ids = new AtomicLong();

  private record Target(SliceDecoder decoder, int slice) {}

  /** A cursor, and where each wanted column is in DuckDB's chunks. */
  private record Open(
      SliceDecoder.Cursor cursor, Map<Integer, Integer> places, List<ColumnStorage> storages) {}

  /** Copies a batch into one of DuckDB's chunks, from a row on. All its cells start as NULL. */
  private record ChunkSink(Open open, DuckDBDataChunkWriter chunk, int first)
      implements SliceDecoder.ColumnSink {
    @Override
    public boolean wants(int column) {
      return open.places().containsKey(column);
    }

    @Override
    public void put(int column, CellBatch cells) {
      Integer place = open.places().get(column);
      if (place == null) {
        return;
      }
      DuckDBWritableVector vector = chunk.vector(place);
      switch (open.storages().get(column).carrier()) {
        case VARCHAR -> {
          byte[][] texts = new byte[cells.rows()][];
          cells.forEachValue((row, i) -> texts[row] = cells.text(i));
          vector.setStringUtf8Batch(first, texts);
        }
        case DOUBLE -> cells.forEachValue((row, i) -> vector.setDouble(first + row, cells.real(i)));
        default -> cells.forEachValue((row, i) -> vector.setLong(first + row, cells.whole(i)));
      }
    }
  }

  private VectorScans() {}

  public static VectorScans register(DuckDbSession database) {
    VectorScans scans = new VectorScans();
    try {
      DuckDBFunctions.tableFunction()
          .withName(FUNCTION)
          .withParameters(DuckDBColumnType.BIGINT, DuckDBColumnType.INTEGER)
          .withProjectionPushdown()
          .withFunction(scans.new Scan())
          .register(database.connection());
    } catch (SQLException e) {
      throw new DatabaseException(e);
    }
    return scans;
  }

  /** Makes a decoder available to SQL until the result is closed. */
  public Offer offer(SliceDecoder decoder) {
    long id = ids.incrementAndGet();
    decoders.put(id, decoder);
    return new Offer(id);
  }

  /** A decoder that SQL can reach. */
  public final class Offer implements AutoCloseable {
    private final long id;

    private Offer(long id) {
      this.id = id;
    }

    public List<Long> sliceBytes() {
      return requireNonNull(decoders.get(id)).sliceBytes();
    }

    public Table<?> slice(int index) {
      return DSL.table(FUNCTION + "({0}, {1})", inline(id), inline(index));
    }

    @Override
    public void close() {
      decoders.remove(id);
    }
  }

  private final class Scan implements DuckDBTableFunction<Target, Open, Object> {
    @Override
    public Target bind(DuckDBTableFunctionBindInfo info) {
      SliceDecoder decoder = requireNonNull(decoders.get(info.getParameter(0).getLong()));
      List<ColumnStorage> storages = decoder.storages();
      for (int i = 0; i < storages.size(); i++) {
        info.addResultColumn(SliceDecoder.column(i).getName(), storages.get(i).carrier());
      }
      return new Target(decoder, info.getParameter(1).getInt());
    }

    @Override
    public Open init(DuckDBTableFunctionInitInfo info) throws IOException {
      Target target = info.getBindData();
      info.setMaxThreads(1);
      Map<Integer, Integer> places = new HashMap<>();
      for (int place = 0; place < info.getColumnCount(); place++) {
        places.put((int) info.getColumnIndex(place), place);
      }
      return new Open(target.decoder().open(target.slice()), places, target.decoder().storages());
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk)
        throws IOException {
      Open open = info.getInitData();
      int capacity = (int) Math.min(chunk.capacity(), CellBatch.CAPACITY);
      int filled = 0;
      for (int rows = 1; rows > 0 && filled < capacity; filled += rows) {
        rows = open.cursor().next(capacity - filled, new ChunkSink(open, chunk, filled));
      }
      return filled;
    }
  }
}
