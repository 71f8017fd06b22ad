package dev.annals.internal.source.read;

import static java.util.Objects.requireNonNullElse;

import dev.annals.Inference;
import dev.annals.TypingOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a source's text is typed, as its part's footer keeps it. Null is the default.
 *
 * @param guessRows {@link Long#MAX_VALUE} for all
 * @param autoFactor 0 for none
 */
public record TypingSettings(
    @Nullable Inference infer,
    @Nullable Long guessRows,
    @Nullable Boolean guessInteger,
    @Nullable Integer autoFactor,
    @Nullable List<String> trueValues,
    @Nullable List<String> falseValues,
    @Nullable Character groupingMark,
    @Nullable String colTypes) {

  public static final TypingSettings NONE =
      new TypingSettings(null, null, null, null, null, null, null, null);

  TypingSettings with(TypingOptions options) {
    String declared = options.colTypes().orElse(colTypes);
    return new TypingSettings(
        options.inference().orElse(infer),
        options.guessRows().orElse(guessRows),
        options.guessInteger().orElse(guessInteger),
        options.autoFactor().orElse(autoFactor),
        options.trueValues().orElse(trueValues),
        options.falseValues().orElse(falseValues),
        options.groupingMark().orElse(groupingMark),
        declared == null || declared.isBlank() ? null : declared);
  }

  public Inference rules() {
    return requireNonNullElse(infer, Inference.SAFE);
  }

  /** Whether it asks for no more than a text file's reader does by itself. */
  public boolean isPlainlySafe() {
    return equals(NONE)
        || equals(NONE.with(TypingOptions.defaults().withInference(Inference.SAFE)));
  }
}
