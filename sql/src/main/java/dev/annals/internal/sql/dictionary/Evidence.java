package dev.annals.internal.sql.dictionary;

import java.util.Collection;

/** Answers questions about the data. They come in batches, so that each part is scanned once. */
@FunctionalInterface
public interface Evidence {
  Answers answer(Collection<Question> questions);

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
