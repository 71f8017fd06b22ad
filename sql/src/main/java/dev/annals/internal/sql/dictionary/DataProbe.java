package dev.annals.internal.sql.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** Answers questions about the data. They come in batches, so that each part is scanned once. */
public interface DataProbe {
  Answers answer(Collection<DataQuestion> questions);

  /** Runs a query on the parts, and says why it fails, if it does. */
  Optional<String> failure(String query);

  /** Whether a file that a choice needs is gone. */
  default boolean lacks(PartFile file) {
    return failure(SqlFragments.render(DSL.sql("select 1 from {0} limit 0", file.rows())))
        .isPresent();
  }

  /** Opens an empty database in which to check derivations. The caller closes it. */
  ExpressionSandbox sandbox();

  /** The answers to one batch. */
  @FunctionalInterface
  interface Answers {
    /** Returns the answer as text, which is empty for NULL. */
    String text(DataQuestion question);

    /** Returns the texts of an answer that lists them in hexadecimal, each after an x. */
    default List<String> texts(DataQuestion question) {
      return Stream.of(text(question).split(","))
          .filter(hex -> !hex.isEmpty())
          .map(hex -> new String(HexFormat.of().parseHex(hex.substring(1)), UTF_8))
          .toList();
    }

    default long to(DataQuestion question) {
      return Long.parseLong(text(question));
    }
  }
}
