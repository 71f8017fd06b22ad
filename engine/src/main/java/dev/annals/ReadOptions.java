package dev.annals;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How sources are read. Immutable. A store remembers each source's options, so an option that is
 * not set here stays as it was the last time.
 */
public final class ReadOptions {
  private final Values values;

  /** The options that are set. A copy is changed before it is shared, and never after. */
  private static final class Values implements Cloneable {
    @Nullable Charset encoding;

    @Nullable Character delimiter;
    @Nullable Boolean quotes;
    @Nullable Character decimalMark;
    @Nullable List<String> na;
    @Nullable Integer skip;
    @Nullable Integer skipFooter;
    @Nullable SpecialMissing specialMissing;
    @Nullable Boolean lowerNames;
    @Nullable List<String> colNames;
    @Nullable String sheet;
    @Nullable Path layout;
    Map<String, ReadOptions> byFile = Map.of();
    TypingOptions typing = TypingOptions.defaults();

    Values copy() {
      try {
        return (Values) clone();
      } catch (CloneNotSupportedException e) {
        throw new AssertionError(e);
      }
    }
  }

  private ReadOptions(Values values) {
    this.values = values;
  }

  public static ReadOptions defaults() {
    return new ReadOptions(new Values());
  }

  /** The encoding of all sources. A byte-order mark overrules it. */
  public ReadOptions withEncoding(Charset charset) {
    return with(copy -> copy.encoding = charset);
  }

  /** The encoding of the sources whose path ends in {@code file}, such as {@code bef2022.csv}. */
  public ReadOptions withEncoding(String file, Charset charset) {
    return withFile(file, own -> own.withEncoding(charset));
  }

  /** The delimiter of text files, which is otherwise found from their first lines. */
  public ReadOptions withDelimiter(char character) {
    if (character > '~'
        || character == '"'
        || character == '\n'
        || character == '\r'
        || character == 0) {
      throw new IllegalArgumentException(
          "the delimiter must be an ASCII character other than a quote or a line end");
    }
    return with(copy -> copy.delimiter = character);
  }

  /** Whether quotes enclose the cells of text files, as by default, or are mere characters. */
  public ReadOptions withQuotes(boolean enclosing) {
    return with(copy -> copy.quotes = enclosing);
  }

  /** The decimal mark of text files: a point or a comma. */
  public ReadOptions withDecimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new IllegalArgumentException("the decimal mark must be a point or a comma");
    }
    return with(copy -> copy.decimalMark = mark);
  }

  /** The cells that mean missing, in place of an unquoted {@code NA}. An empty cell always does. */
  public ReadOptions withNa(List<String> spellings) {
    return with(copy -> copy.na = List.copyOf(spellings));
  }

  /** The number of lines above the header of a text file. */
  public ReadOptions withSkip(int lines) {
    if (lines < 0) {
      throw new IllegalArgumentException("the number of lines to skip cannot be negative");
    }
    return with(copy -> copy.skip = lines);
  }

  /**
   * The number of lines below the table of a text file or sheet, such as totals and notes. Empty
   * lines at the very end do not count. With 0, no line is taken for a note.
   */
  public ReadOptions withSkipFooter(int lines) {
    if (lines < 0) {
      throw new IllegalArgumentException("the number of lines to skip cannot be negative");
    }
    return with(copy -> copy.skipFooter = lines);
  }

  /**
   * The names of the columns of a text file or sheet, which then has no header. Empty for its own.
   */
  public ReadOptions withColNames(List<String> names) {
    return with(copy -> copy.colNames = List.copyOf(names));
  }

  /**
   * The sheet of a workbook, or the data set of a transport file: its name, or its number from 1.
   */
  public ReadOptions withSheet(String nameOrNumber) {
    return with(copy -> copy.sheet = nameOrNumber);
  }

  /**
   * The layout of all .dat, .asc and .txt sources, whose columns then have fixed widths: a Stata
   * dictionary, a DDI codebook, or a CSV of name, start and width.
   */
  public ReadOptions withLayout(Path layout) {
    return with(copy -> copy.layout = layout);
  }

  /** The layout of the sources whose path ends in {@code file}, such as {@code cps2022.dat}. */
  public ReadOptions withLayout(String file, Path layout) {
    return withFile(file, own -> own.withLayout(layout));
  }

  /**
   * Sets options for the sources whose path ends in {@code file}, or that lie in a folder, archive
   * or workbook whose path does: {@code withFile("pay2018.csv", own -> own.withSkipFooter(1))}.
   * They overrule the options for all sources.
   *
   * @param change is given the options that were set for this {@code file} so far
   */
  public ReadOptions withFile(String file, UnaryOperator<ReadOptions> change) {
    ReadOptions own = change.apply(values.byFile.getOrDefault(file, defaults()));
    if (!own.values.byFile.isEmpty()) {
      throw new IllegalArgumentException("the options for " + file + " cannot name another file");
    }
    Map<String, ReadOptions> all = new LinkedHashMap<>(values.byFile);
    all.put(file, own);
    return with(copy -> copy.byFile = Collections.unmodifiableMap(all));
  }

  public ReadOptions withTyping(TypingOptions options) {
    return with(copy -> copy.typing = options);
  }

  public ReadOptions withSpecialMissing(SpecialMissing policy) {
    return with(copy -> copy.specialMissing = policy);
  }

  /** Whether the columns of the Parquet files get lower-case names. */
  public ReadOptions withLowerNames(boolean lower) {
    return with(copy -> copy.lowerNames = lower);
  }

  public Optional<Charset> encoding() {
    return Optional.ofNullable(values.encoding);
  }

  public Map<String, Charset> fileEncodings() {
    Map<String, Charset> encodings = new LinkedHashMap<>();
    values.byFile.forEach(
        (file, own) -> own.encoding().ifPresent(charset -> encodings.put(file, charset)));
    return Collections.unmodifiableMap(encodings);
  }

  public Optional<Character> delimiter() {
    return Optional.ofNullable(values.delimiter);
  }

  public Optional<Boolean> quotes() {
    return Optional.ofNullable(values.quotes);
  }

  public Optional<Character> decimalMark() {
    return Optional.ofNullable(values.decimalMark);
  }

  public Optional<List<String>> na() {
    return Optional.ofNullable(values.na);
  }

  public Optional<Integer> skip() {
    return Optional.ofNullable(values.skip);
  }

  public Optional<Integer> skipFooter() {
    return Optional.ofNullable(values.skipFooter);
  }

  public Optional<SpecialMissing> specialMissing() {
    return Optional.ofNullable(values.specialMissing);
  }

  public Optional<Boolean> lowerNames() {
    return Optional.ofNullable(values.lowerNames);
  }

  public Optional<List<String>> colNames() {
    return Optional.ofNullable(values.colNames);
  }

  public Optional<String> sheet() {
    return Optional.ofNullable(values.sheet);
  }

  public Optional<Path> layout() {
    return Optional.ofNullable(values.layout);
  }

  /** The options that {@link #withFile} has set, by its {@code file}. */
  public Map<String, ReadOptions> byFile() {
    return values.byFile;
  }

  public TypingOptions typing() {
    return values.typing;
  }

  private ReadOptions with(Consumer<Values> change) {
    Values copy = values.copy();
    change.accept(copy);
    return new ReadOptions(copy);
  }
}
