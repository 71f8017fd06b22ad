package dev.annals.internal.source.read.vector;

import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DatabaseException;
import dev.annals.internal.base.duckdb.DuckDbSession;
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
import org.jspecify.annotations.Nullable;

/** The table function through which DuckDB pulls rows from decoders. */
public final class VectorScans {
  private static final String FUNCTION = "annals_scan";

  private final Map<Long, SliceDecoder> decoders = new ConcurrentHashMap<>();
  private final AtomicLong ids = new AtomicLong();

  private record Target(SliceDecoder decoder, int slice) {}

  /** A cursor, and where each wanted column is in DuckDB's chunks. */
  private record Open(SliceDecoder.Cursor cursor, Map<Integer, Integer> places) {}

  private record Wanted(DuckDBDataChunkWriter chunk, Map<Integer, Integer> places)
      implements SliceDecoder.Chunk {
    @Override
    public int capacity() {
      return (int) chunk.capacity();
    }

    @Override
    public @Nullable DuckDBWritableVector vector(int column) {
      Integer place = places.get(column);
      return place == null ? null : chunk.vector(place);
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
      List<DuckDBColumnType> types = decoder.types();
      for (int i = 0; i < types.size(); i++) {
        info.addResultColumn(SliceDecoder.column(i).getName(), types.get(i));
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
      return new Open(target.decoder().open(target.slice()), places);
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter chunk)
        throws IOException {
      Open open = info.getInitData();
      return open.cursor().fill(new Wanted(chunk, open.places()));
    }
  }
}
