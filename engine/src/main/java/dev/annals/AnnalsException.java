package dev.annals;

import org.jspecify.annotations.Nullable;

/** An input, a store or a query is at fault. The message is written for the user. */
public class AnnalsException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public AnnalsException(String message) {
    super(message);
  }

  public AnnalsException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
