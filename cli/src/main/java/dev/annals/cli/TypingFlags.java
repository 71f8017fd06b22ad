package dev.annals.cli;

import dev.annals.Inference;
import dev.annals.TypingOptions;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options that say how text gets its class. */
final class TypingFlags {
  static final String ALL = "all";

  @Option(
      names = "--infer",
      paramLabel = "RULES",
      description =
          "How text is typed: safe (the default: by every cell, never changing one), readr, arrow"
              + " or predominant. inspect also takes all.")
  @Nullable String infer;

  @Option(
      names = "--col-types",
      paramLabel = "TYPES",
      description =
          "A letter for each column (i, d, c, l, n, f, D, T, t, ? to infer, _ to leave out), or"
              + " x=int8,born=date(%%d/%%m/%%Y).")
  @Nullable String colTypes;

  @Option(
      names = "--guess-rows",
      paramLabel = "N|all",
      description = "How many rows decide. Default: all, and 1000 under predominant.")
  @Nullable String guessRows;

  @Option(
      names = "--guess-integer",
      negatable = true,
      description = "Under readr, take whole numbers of 32 bits as integers.")
  @Nullable Boolean guessInteger;

  @Option(
      names = "--auto-factor",
      paramLabel = "N",
      arity = "0..1",
      fallbackValue = "50",
      preprocessor = OptionalNumber.class,
      description = "Make text with at most N distinct values a factor. Without N, 50.")
  @Nullable Integer autoFactor;

  @Option(
      names = "--true-values",
      paramLabel = "A,B",
      split = ",",
      description = "The cells that mean true.")
  @Nullable List<String> trueValues;

  @Option(
      names = "--false-values",
      paramLabel = "A,B",
      split = ",",
      description = "The cells that mean false.")
  @Nullable List<String> falseValues;

  @Option(
      names = "--grouping-mark",
      paramLabel = "CHAR",
      description = "The mark between thousands, such as ','.")
  @Nullable Character groupingMark;

  TypingOptions options() {
    TypingOptions options = TypingOptions.defaults();
    options = infer == null ? options : options.withInference(rules(infer));
    options = colTypes == null ? options : options.withColTypes(colTypes);
    options = guessRows == null ? options : options.withGuessRows(rows(guessRows));
    options = guessInteger == null ? options : options.withGuessInteger(guessInteger);
    options = autoFactor == null ? options : options.withAutoFactor(autoFactor);
    options = trueValues == null ? options : options.withTrueValues(trueValues);
    options = falseValues == null ? options : options.withFalseValues(falseValues);
    return groupingMark == null ? options : options.withGroupingMark(groupingMark);
  }

  private static Inference rules(String name) {
    return Stream.of(Inference.values())
        .filter(rules -> rules.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "--infer takes safe, readr, arrow or predominant, not '" + name + "'"));
  }

  private static long rows(String count) {
    if (!count.matches("(?i)all|[0-9]{1,18}")) {
      throw new IllegalArgumentException("--guess-rows takes a number or all, not '" + count + "'");
    }
    return count.equalsIgnoreCase(ALL) ? TypingOptions.ALL_ROWS : Long.parseLong(count);
  }

  /** Lets a file follow an option whose number was left out. */
  static final class OptionalNumber implements CommandLine.IParameterPreprocessor {
    @Override
    public boolean preprocess(
        Stack<String> arguments,
        CommandSpec command,
        CommandLine.Model.ArgSpec option,
        Map<String, Object> info) {
      if (arguments.isEmpty() || !arguments.peek().matches("-?[0-9]+")) {
        arguments.push(((CommandLine.Model.OptionSpec) option).fallbackValue());
      }
      return false;
    }
  }
}
