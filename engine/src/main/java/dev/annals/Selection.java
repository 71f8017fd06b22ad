package dev.annals;

import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Record;

/** Some columns and rows of a register. Immutable and lazy. Not for clients to implement. */
public interface Selection {
  /** Only the years from {@code first} to {@code last}. Other years' files are not opened. */
  Selection years(int first, int last);

  /** Only the rows that meet a condition on the fields of {@link Register#table()}. */
  Selection where(Condition condition);

  long count();

  /** The rows, read as they are consumed. Close the stream if you do not read it to its end. */
  Stream<Record> stream();
}
