package dev.annals.internal.sql.dictionary;

import dev.annals.internal.sql.derive.Sandbox;
import java.util.Collection;
import java.util.Optional;

/** Answers questions about the data. They come in batches, so that each part is scanned once. */
public interface Evidence {
  Answers answer(Collection<Question> questions);

  /** Runs a query on the parts, and says why it fails, if it does. */
  Optional<String> failure(String query);

  /** A place to check derivations in, which the caller closes. */
  Sandbox sandbox();

  /** The answers to one batch. */
  @FunctionalInterface
  interface Answers {
    /** Empty for NULL. */
    String text(Question question);

    default long to(Question question) {
      return Long.parseLong(text(question));
    }
  }
}
