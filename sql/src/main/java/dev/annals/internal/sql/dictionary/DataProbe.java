package dev.annals.internal.sql.dictionary;

import dev.annals.internal.sql.derive.ExpressionSandbox;
import java.util.Collection;
import java.util.Optional;

/** Answers questions about the data. They come in batches, so that each part is scanned once. */
public interface DataProbe {
  Answers answer(Collection<DataQuestion> questions);

  /** Runs a query on the parts, and says why it fails, if it does. */
  Optional<String> failure(String query);

  /** Opens an empty database in which to check derivations. The caller closes it. */
  ExpressionSandbox sandbox();

  /** The answers to one batch. */
  @FunctionalInterface
  interface Answers {
    /** Returns the answer as text, which is empty for NULL. */
    String text(DataQuestion question);

    default long to(DataQuestion question) {
      return Long.parseLong(text(question));
    }
  }
}
