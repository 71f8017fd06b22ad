package dev.annals.internal.source.read;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.reflect.TypeToken;
import dev.annals.Inference;
import dev.annals.ReadOptions;
import dev.annals.SpecialMissing;
import dev.annals.TypingOptions;
import dev.annals.internal.sql.NameComparison;
import java.lang.reflect.Type;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * The one description of a reading option. From it follow the option's place in a footer, whether a
 * change to it reads a source again, and the warning when no source takes it.
 *
 * <p>Its name is its flag without the dashes. Footers hold that name in camel case, so it must
 * never change.
 */
public final class ReadSetting<T> {
  private static final List<ReadSetting<?>> ALL = new ArrayList<>();
  private static final Type TEXTS = new TypeToken<List<String>>() {}.getType();
  private static final String ALL_ROWS = "all";

  public static final ReadSetting<String> ENCODING =
      option(
          "encoding",
          String.class,
          SettingGroup.ENCODING,
          options -> options.encoding().map(Charset::name),
          (options, name) -> options.withEncoding(Charset.forName(name)));
  public static final ReadSetting<Character> DELIMITER =
      option(
          "delimiter",
          Character.class,
          SettingGroup.DELIMITER,
          ReadOptions::delimiter,
          ReadOptions::withDelimiter);
  public static final ReadSetting<Boolean> QUOTES =
      option(
          "quotes",
          Boolean.class,
          SettingGroup.DELIMITER,
          ReadOptions::quotes,
          ReadOptions::withQuotes);
  public static final ReadSetting<Character> DECIMAL_MARK =
      option(
          "decimal-mark",
          Character.class,
          SettingGroup.CELL_SPELLING,
          ReadOptions::decimalMark,
          ReadOptions::withDecimalMark);
  public static final ReadSetting<List<String>> NA =
      option("na", TEXTS, SettingGroup.CELL_SPELLING, ReadOptions::na, ReadOptions::withNa);
  public static final ReadSetting<Integer> SKIP =
      option(
          "skip",
          Integer.class,
          SettingGroup.SKIPPED_LINES,
          ReadOptions::skip,
          ReadOptions::withSkip);
  public static final ReadSetting<Integer> SKIP_FOOTER =
      option(
          "skip-footer",
          Integer.class,
          SettingGroup.SKIPPED_LINES,
          ReadOptions::skipFooter,
          ReadOptions::withSkipFooter);
  public static final ReadSetting<List<String>> COL_NAMES =
      option(
          "col-names",
          TEXTS,
          SettingGroup.HEADER,
          ReadOptions::colNames,
          ReadOptions::withColNames);
  public static final ReadSetting<String> SHEET =
      option("sheet", String.class, SettingGroup.SHEET, ReadOptions::sheet, ReadOptions::withSheet);
  public static final ReadSetting<String> LAYOUT =
      option(
          "layout",
          String.class,
          SettingGroup.LAYOUT,
          options -> options.layout().map(ReadSetting::absolute),
          (options, path) -> options.withLayout(Path.of(path)));
  public static final ReadSetting<SpecialMissing> SPECIAL_MISSING =
      option(
          "special-missing",
          SpecialMissing.class,
          SettingGroup.SPECIAL_MISSING,
          ReadOptions::specialMissing,
          ReadOptions::withSpecialMissing);
  public static final ReadSetting<Boolean> LOWER_NAMES =
      option(
          "lower-names",
          Boolean.class,
          SettingGroup.NAMES,
          ReadOptions::lowerNames,
          ReadOptions::withLowerNames);
  public static final ReadSetting<Inference> INFER =
      typing(
          "infer",
          Inference.class,
          SettingGroup.TYPING_REQUEST,
          TypingOptions::inference,
          TypingOptions::withInference);
  public static final ReadSetting<Long> GUESS_ROWS =
      typing(
          "guess-rows",
          Long.class,
          SettingGroup.TYPING,
          TypingOptions::guessRows,
          TypingOptions::withGuessRows);
  public static final ReadSetting<Boolean> GUESS_INTEGER =
      typing(
          "guess-integer",
          Boolean.class,
          SettingGroup.TYPING,
          TypingOptions::guessInteger,
          TypingOptions::withGuessInteger);
  public static final ReadSetting<Integer> AUTO_FACTOR =
      typing(
          "auto-factor",
          Integer.class,
          SettingGroup.TYPING,
          TypingOptions::autoFactor,
          TypingOptions::withAutoFactor);
  public static final ReadSetting<List<String>> TRUE_VALUES =
      typing(
          "true-values",
          TEXTS,
          SettingGroup.TYPING,
          TypingOptions::trueValues,
          TypingOptions::withTrueValues);
  public static final ReadSetting<List<String>> FALSE_VALUES =
      typing(
          "false-values",
          TEXTS,
          SettingGroup.TYPING,
          TypingOptions::falseValues,
          TypingOptions::withFalseValues);
  public static final ReadSetting<Character> GROUPING_MARK =
      typing(
          "grouping-mark",
          Character.class,
          SettingGroup.TYPING,
          TypingOptions::groupingMark,
          TypingOptions::withGroupingMark);
  public static final ReadSetting<String> COL_TYPES =
      typing(
          "col-types",
          String.class,
          SettingGroup.TYPING_REQUEST,
          TypingOptions::colTypes,
          TypingOptions::withColTypes);

  final String name;
  final String storedKey;
  final Type type;
  final SettingGroup group;
  final Function<ReadOptions, Optional<T>> getter;
  private final BiFunction<ReadOptions, T, ReadOptions> setter;

  private ReadSetting(
      String name,
      Type type,
      SettingGroup group,
      Function<ReadOptions, Optional<T>> getter,
      BiFunction<ReadOptions, T, ReadOptions> setter) {
    this.name = name;
    this.storedKey =
        Pattern.compile("-(.)")
            .matcher(name)
            .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT));
    this.type = type;
    this.group = group;
    this.getter = getter;
    this.setter = setter;
  }

  /** Every option, in the order in which they are listed. */
  static List<ReadSetting<?>> all() {
    return Collections.unmodifiableList(ALL);
  }

  /**
   * Builds options from names and plain values, as {@link ReadSettings#byName} lists them.
   *
   * @throws IllegalArgumentException for an unknown name, or a value that the option does not take
   */
  public static ReadOptions options(Map<String, ?> byName) {
    ReadOptions options = ReadOptions.defaults();
    for (Map.Entry<String, ?> given : byName.entrySet()) {
      options = named(given.getKey()).set(options, given.getValue());
    }
    return options;
  }

  /** Whether the value takes the option back, as {@code --col-names ''} does. */
  boolean isClearedBy(Object value) {
    return (this == COL_NAMES && List.of().equals(value))
        || (this == COL_TYPES && value.toString().isBlank());
  }

  /** An option's value as a string, a long, a boolean or a list of strings. */
  static Object plain(Object value) {
    if (value instanceof Number number && !(value instanceof Double)) {
      return number.longValue() == TypingOptions.ALL_ROWS ? ALL_ROWS : number.longValue();
    }
    if (value instanceof Enum<?> constant) {
      return constant.name().toLowerCase(Locale.ROOT);
    }
    return value instanceof Character ? value.toString() : value;
  }

  /** A path as it is remembered, so that a later run finds it from any folder. */
  static String absolute(Path file) {
    return file.toAbsolutePath().normalize().toString();
  }

  private static ReadSetting<?> named(String name) {
    for (ReadSetting<?> setting : ALL) {
      if (setting.name.equals(name)) {
        return setting;
      }
    }
    throw new IllegalArgumentException(
        "'"
            + name
            + "' is not a reading option."
            + NameComparison.nearest(name, ALL.stream().map(setting -> setting.name).toList()));
  }

  /** Gson converts leniently, so a value is taken only if it converts back to what was given. */
  private ReadOptions set(ReadOptions options, Object given) {
    Object stored = given;
    if (type instanceof Class<?> kind && kind.isEnum()) {
      stored = given.toString().toUpperCase(Locale.ROOT);
    } else if (this == GUESS_ROWS && given.equals(ALL_ROWS)) {
      stored = TypingOptions.ALL_ROWS;
    }
    String refusal = name + " cannot be " + given;
    try {
      Gson gson = new Gson();
      T value = gson.fromJson(gson.toJsonTree(stored), type);
      if (value == null || !plain(value).equals(plain(given))) {
        throw new IllegalArgumentException(refusal);
      }
      return setter.apply(options, value);
    } catch (JsonParseException e) {
      throw new IllegalArgumentException(refusal, e);
    }
  }

  private static <T> ReadSetting<T> option(
      String name,
      Type type,
      SettingGroup group,
      Function<ReadOptions, Optional<T>> getter,
      BiFunction<ReadOptions, T, ReadOptions> setter) {
    ReadSetting<T> setting = new ReadSetting<>(name, type, group, getter, setter);
    ALL.add(setting);
    return setting;
  }

  private static <T> ReadSetting<T> typing(
      String name,
      Type type,
      SettingGroup group,
      Function<TypingOptions, Optional<T>> getter,
      BiFunction<TypingOptions, T, TypingOptions> setter) {
    return option(
        name,
        type,
        group,
        options -> getter.apply(options.typing()),
        (options, value) -> options.withTyping(setter.apply(options.typing(), value)));
  }

  @Override
  public String toString() {
    return name;
  }
}
