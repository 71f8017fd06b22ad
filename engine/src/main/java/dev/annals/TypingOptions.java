package dev.annals;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.sql.classes.ColumnTypeList;
import dev.annals.internal.sql.classes.Uniclass;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How text gets its class. Immutable. As with {@link ReadOptions}, what is not set here stays as it
 * was the last time that a source was read.
 */
public final class TypingOptions {
  /** For {@link #withGuessRows}. */
  public static final long ALL_ROWS = Long.MAX_VALUE;

  private final Values values;

  /** The options that are set. A copy is changed before it is shared, and never after. */
  private static final class Values implements Cloneable {
    @Nullable Inference inference;
    @Nullable Long guessRows;
    @Nullable Boolean guessInteger;
    @Nullable Integer autoFactor;
    @Nullable List<String> trueValues;
    @Nullable List<String> falseValues;
    @Nullable Character groupingMark;
    @Nullable String colTypes;

    Values copy() {
      try {
        return (Values) clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }
  }

  private TypingOptions(Values values) {
    this.values = values;
  }

  public static TypingOptions defaults() {
    return new TypingOptions(new Values());
  }

  /**
   * The rules for text and Excel files. Once set, they also type the text columns of other formats.
   */
  public TypingOptions withInference(Inference rules) {
    return with(copy -> copy.inference = rules);
  }

  /**
   * How many of the first rows decide. By default all do, and 1,000 under {@link
   * Inference#PREDOMINANT}.
   */
  public TypingOptions withGuessRows(long rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("the number of rows to guess from must be at least 1");
    }
    return with(copy -> copy.guessRows = rows);
  }

  /** Whether {@link Inference#READR} takes whole numbers of 32 bits as integers. */
  public TypingOptions withGuessInteger(boolean guess) {
    return with(copy -> copy.guessInteger = guess);
  }

  /** Makes text with at most this number of distinct values a factor; 0 for none. */
  public TypingOptions withAutoFactor(int mostValues) {
    if (mostValues < 0 || mostValues > Uniclass.Factor.MAX_LEVELS) {
      throw new IllegalArgumentException(
          "a factor has at most " + Phrases.count(Uniclass.Factor.MAX_LEVELS, "value"));
    }
    return with(copy -> copy.autoFactor = mostValues);
  }

  /** The cells that mean true, in place of those of the rules. */
  public TypingOptions withTrueValues(List<String> cells) {
    return with(copy -> copy.trueValues = List.copyOf(cells));
  }

  /** The cells that mean false, in place of those of the rules. */
  public TypingOptions withFalseValues(List<String> cells) {
    return with(copy -> copy.falseValues = List.copyOf(cells));
  }

  /** The mark between thousands: a comma, a point, an apostrophe or a space. */
  public TypingOptions withGroupingMark(char mark) {
    if (",.' ".indexOf(mark) < 0) {
      throw new IllegalArgumentException(
          "the grouping mark must be a comma, a point, an apostrophe or a space");
    }
    return with(copy -> copy.groupingMark = mark);
  }

  /**
   * The classes of some columns: a letter for each, such as {@code id?_}, or by name, such as
   * {@code x=int8,born=date(%d/%m/%Y)}. Empty for none.
   */
  public TypingOptions withColTypes(String types) {
    var unused = ColumnTypeList.parse(types);
    return with(copy -> copy.colTypes = types);
  }

  public Optional<Inference> inference() {
    return Optional.ofNullable(values.inference);
  }

  public Optional<Long> guessRows() {
    return Optional.ofNullable(values.guessRows);
  }

  public Optional<Boolean> guessInteger() {
    return Optional.ofNullable(values.guessInteger);
  }

  public Optional<Integer> autoFactor() {
    return Optional.ofNullable(values.autoFactor);
  }

  public Optional<List<String>> trueValues() {
    return Optional.ofNullable(values.trueValues);
  }

  public Optional<List<String>> falseValues() {
    return Optional.ofNullable(values.falseValues);
  }

  public Optional<Character> groupingMark() {
    return Optional.ofNullable(values.groupingMark);
  }

  public Optional<String> colTypes() {
    return Optional.ofNullable(values.colTypes);
  }

  private TypingOptions with(Consumer<Values> change) {
    Values copy = values.copy();
    change.accept(copy);
    if (copy.trueValues != null
        && copy.falseValues != null
        && !Collections.disjoint(copy.trueValues, copy.falseValues)) {
      throw new IllegalArgumentException("a cell cannot mean both true and false");
    }
    return new TypingOptions(copy);
  }
}
