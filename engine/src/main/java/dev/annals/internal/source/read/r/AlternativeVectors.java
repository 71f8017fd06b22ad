package dev.annals.internal.source.read.r;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The vectors that version 3 of the format stores as a recipe, which R calls ALTREP. */
final class AlternativeVectors {
  private static final MathContext PRINTED = new MathContext(15, RoundingMode.HALF_EVEN);

  private AlternativeVectors() {}

  /**
   * Returns the vector, or {@link RObject#OTHER} if only its package's code could make it.
   *
   * @param rest the second half of a state that is a pair
   */
  static RObject of(String className, RObject state, RObject rest, RInput in) throws IOException {
    if (className.startsWith("wrap_") || className.startsWith("arrow::array_")) {
      return state;
    }
    return switch (className) {
      case "compact_intseq" -> sequence(RType.INTEGER, state, in);
      case "compact_realseq" -> sequence(RType.REAL, state, in);
      case "deferred_string" -> printed(state, rest, in);
      default -> RObject.OTHER;
    };
  }

  private static RObject sequence(RType type, RObject state, RInput in) throws IOException {
    if (!state.type().isNumber() || state.length() != 3) {
      throw RInput.damaged();
    }
    RElements.ElementCursor recipe = state.elements().from(in, 0);
    double length = Double.longBitsToDouble(recipe.number());
    double start = Double.longBitsToDouble(recipe.number());
    double step = Double.longBitsToDouble(recipe.number());
    double largest = type == RType.INTEGER ? Integer.MAX_VALUE : Double.MAX_VALUE;
    boolean fits = Math.abs(start) <= largest && Math.abs(start + step * (length - 1)) <= largest;
    if (!fits || length < 0 || Math.abs(step) != 1) {
      throw RInput.damaged();
    }
    return RObject.atomic(
        type,
        (long) length,
        (unused, first) ->
            new RElements.ElementCursor() {
              private long index = first;

              @Override
              public long number() {
                return Double.doubleToRawLongBits(start + step * index++);
              }
            });
  }

  /** Numbers that as.character has yet to print, and the option scipen at the time. */
  private static RObject printed(RObject numbers, RObject scipen, RInput in) throws IOException {
    if (!numbers.type().isNumber() || !scipen.type().isNumber() || scipen.length() < 1) {
      throw RInput.damaged();
    }
    double penalty =
        numbers.type() == RType.REAL
            ? Double.longBitsToDouble(scipen.elements().from(in, 0).number())
            : Double.POSITIVE_INFINITY;
    return RObject.atomic(
        RType.STRING,
        numbers.length(),
        (input, first) -> {
          RElements.ElementCursor cursor = numbers.elements().from(input, first);
          return new RElements.ElementCursor() {
            @Override
            public boolean string(RString into) throws IOException {
              long bits = cursor.number();
              into.setAscii(print(Double.longBitsToDouble(bits), penalty));
              return !RNumbers.isNa(bits);
            }
          };
        });
  }

  /** R prints 15 digits, with an exponent where that is shorter by more than the penalty. */
  static String print(double number, double penalty) {
    if (!Double.isFinite(number)) {
      return Double.toString(number).replace("inity", "");
    }
    BigDecimal rounded = new BigDecimal(number).round(PRINTED).stripTrailingZeros();
    String digits = rounded.unscaledValue().abs().toString();
    int exponent = digits.length() - 1 - rounded.scale();
    String scientific =
        (number < 0 ? "-" : "")
            + digits.charAt(0)
            + (digits.length() > 1 ? "." + digits.substring(1) : "")
            + (exponent < 0 ? "e-" : "e+")
            + (Math.abs(exponent) < 10 ? "0" : "")
            + Math.abs(exponent);
    String fixed =
        (rounded.scale() > 0 ? rounded : new BigDecimal(Math.rint(number))).toPlainString();
    return fixed.length() <= scientific.length() + penalty ? fixed : scientific;
  }
}
