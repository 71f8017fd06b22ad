package dev.annals.internal.sql.derive;

/** An expression cannot be used. The message is the cause; the caller names the assignment. */
public final class RefusedExpression extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public RefusedExpression(String cause) {
    super(
        cause.startsWith("Max expression depth")
            ? "it is nested too deeply. Split it in two"
            : cause);
  }

  public String why() {
    return String.valueOf(getMessage());
  }
}
