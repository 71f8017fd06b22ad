package dev.annals.internal.source.read.typing;

import static dev.annals.TypingOptions.ALL_ROWS;
import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.condition;

import dev.annals.Inference;
import dev.annals.Inspection;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.vector.SliceDecoder;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.PlainClass;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;

/**
 * A source whose text is typed by a rule set, or as the user declared.
 *
 * <p>The first rows give a guess. Where the source has a fast decoder, that checks the guess while
 * it converts, as {@link DecodedGuess} says. Failing that, one survey in SQL settles every column.
 */
public final class TypedReading implements SourceReading {
  private static final long ROWS_SCANNED_FIRST = 1000;
  private static final int SAMPLE_ROWS = 2000;
  private static final int SAMPLE_CELLS = 20_000;

  private final SourceReading source;
  private final CellOrigin origin;
  private final ReadSettings settings;
  private final TypingRules rules;
  private final ColumnScanner scanner;
  private final long guessRows;
  private final int mostLevels;
  private final List<TypedColumn> columns;
  private final List<TypedColumn> inferred;
  private final DecodedGuess decoded;
  private boolean surveyed;

  /** Takes the source over, and guesses its types. */
  public TypedReading(SourceReading source, ReadSettings settings, ReadContext context)
      throws IOException {
    this.source = source;
    this.settings = settings;
    origin = source.origin();
    rules = TypingRules.of(settings, origin);
    scanner = new ColumnScanner(source, context, this::isMissing);
    guessRows =
        settings
            .get(ReadSetting.GUESS_ROWS)
            .orElse(rules instanceof PredominantRules ? PredominantRules.ROWS : ALL_ROWS);
    mostLevels = settings.get(ReadSetting.AUTO_FACTOR).orElse(0);
    if (origin == CellOrigin.TYPED) {
      source.survey();
    }
    columns = new DeclaredClasses(settings, origin).columns(source.columns());
    inferred = columns.stream().filter(column -> column.inferred).toList();
    decoded = new DecodedGuess(origin, columns, rules, scanner);
    guess();
    if (rules instanceof PredominantRules
        || mostLevels > 0
        || inferred.stream().anyMatch(TypedColumn::isInDoubt)) {
      survey();
    } else if (rules instanceof SafeRules) {
      decoded.start();
    }
  }

  /** Whether the rules have a class of its own for a column without values, and this is one. */
  public boolean callsEmpty(int column) {
    return settings.rules() == Inference.ARROW && columns.get(column).verdict == null;
  }

  @Override
  public List<SourceColumn> columns() {
    return columns.stream().map(column -> column.typed(this::isMissing)).toList();
  }

  @Override
  public List<RowSlice> slices() throws IOException {
    return isDecoded() ? decoded.rows().orElseThrow().slices() : source.slices();
  }

  @Override
  public Optional<SliceDecoder> decoder() throws IOException {
    return isDecoded() ? decoded.rows().map(CellOrigin.DecodedRows::decoder) : source.decoder();
  }

  @Override
  public boolean revise(int slice, Set<Integer> misfits) throws IOException {
    return isDecoded() && decoded.revise(slice, misfits);
  }

  @Override
  public OptionalLong rows() {
    return source.rows();
  }

  @Override
  public List<UserNotice> warnings() {
    List<UserNotice> warnings = new ArrayList<>(source.warnings());
    columns.forEach(column -> column.storedAsTextWarning().ifPresent(warnings::add));
    return warnings;
  }

  @Override
  public void survey() throws IOException {
    if (surveyed) {
      return;
    }
    // Only the rule of the commonest type needs to count the cells of a column that is text.
    List<TypedColumn> open =
        columns.stream()
            .filter(column -> rules instanceof PredominantRules || !openMatchers(column).isEmpty())
            .toList();
    if (open.isEmpty()) {
      source.survey();
    }
    survey(open, this::openMatchers, false);
  }

  /** Tries every matcher on every cell, and says how each column came by its class. */
  public List<Inspection.Explanation> explain() throws IOException {
    survey(columns, column -> column.inferred ? rules.matchers() : openMatchers(column), true);
    return new TypingExplainer(rules, origin).explain(columns);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private boolean isDecoded() {
    return !surveyed && decoded.rows().isPresent();
  }

  private void guess() throws IOException {
    if (rules instanceof SafeRules safe) {
      sample(safe);
    }
    if (rules instanceof SafeRules safe && safe.matchesOnlySpellings() && guessRows == ALL_ROWS) {
      for (TypedColumn column : inferred) {
        column.firstRows = requireNonNull(column.sample).guess(rules.matchers());
        column.bareCell = origin.bareCell(column.index).orElse(null);
      }
    } else {
      scanner
          .scan(
              inferred,
              column -> rules.matchers(),
              guessRows == ALL_ROWS ? ROWS_SCANNED_FIRST : guessRows,
              false)
          .forEach((column, results) -> column.firstRows = results);
    }
    inferred.forEach(column -> decide(column, requireNonNull(column.firstRows)));
  }

  private void sample(SafeRules safe) throws IOException {
    Map<Integer, ColumnSample> samples = new HashMap<>();
    List<String> na = settings.missingCells();
    for (TypedColumn column : inferred) {
      column.sample = new ColumnSample(safe.spellings(), na);
      samples.put(column.index, column.sample);
    }
    int rows = Math.min(SAMPLE_ROWS, SAMPLE_CELLS / columns.size() + 1);
    CellOrigin.CellVisitor visitor =
        (column, cell, line) -> {
          ColumnSample sample = samples.get(column);
          if (sample != null && (origin.hasQuotes() || !na.contains(cell))) {
            sample.add(cell, line);
          }
        };
    if (origin == CellOrigin.TYPED) {
      scanner.visitFirstCells(inferred, rows, visitor);
    } else {
      origin.visitFirstCells(rows, visitor);
    }
  }

  private void decide(TypedColumn column, MatchResults results) {
    if (results.present() == 0) {
      // To readr, a column without rows is text.
      boolean isText = results.missing() == 0 && settings.rules() == Inference.READR;
      column.verdict = isText ? TypingRules.Verdict.TEXT : null;
      return;
    }
    column.verdict = rules.decide(results);
    CellSpelling spelling = column.spelling();
    if (spelling != null
        && !settings.has(ReadSetting.GROUPING_MARK)
        && origin.ownClass(column.index).equals(Optional.of(PlainClass.CHARACTER))) {
      column.verdict = TypingRules.Verdict.textBecause(textInWorkbook(spelling.uniclass()));
    }
  }

  private static String textInWorkbook(PlainClass likely) {
    String advice =
        "the workbook has its cells as text. If their class is "
            + likely.text()
            + ", say so with --col-types";
    return likely.type().isNumber() || likely == PlainClass.LOGICAL
        ? advice
        : advice + ". Unless they are in ISO 8601, add their pattern, as in date(%d/%m/%Y)";
  }

  /** The matchers whose results the rest of the rows can still change. */
  private List<CellMatcher> openMatchers(TypedColumn column) {
    MatchResults first = column.firstRows;
    if (first != null && rules instanceof PredominantRules predominant) {
      return predominant.matchers(origin.dates(column.index, ALL_ROWS) > 0);
    }
    return first != null && (guessRows == ALL_ROWS || first.present() == 0)
        ? first.passed()
        : Stream.ofNullable(column.matcher()).toList();
  }

  private void survey(
      List<TypedColumn> open, Function<TypedColumn, List<CellMatcher>> matchers, boolean numbered)
      throws IOException {
    scanner.scan(open, matchers, ALL_ROWS, numbered).forEach(this::settle);
    if (mostLevels > 0) {
      List<TypedColumn> texts = inferred.stream().filter(TypedColumn::isText).toList();
      Set<Integer> few = scanner.havingAtMost(mostLevels, texts);
      texts.forEach(column -> column.factor = few.contains(column.index));
    }
    columns.forEach(column -> column.decoded = ColumnStorage.TEXT);
    surveyed = true;
  }

  private void settle(TypedColumn column, MatchResults results) {
    column.allRows = results;
    // Where the first rows are all missing, all the rows decide.
    if (column.inferred && (guessRows == ALL_ROWS || column.verdict == null)) {
      decide(column, results);
    }
    if (rules instanceof PredominantRules predominant
        && (column.inferred || column.matcher() == null)) {
      column.cellsByType =
          column.inferred
              ? predominant.cells(results)
              : Map.of(CellType.of(column.raw.uniclass()).text(), results.present());
    }
  }

  /** A text file's reader has made its unquoted NA missing. To some rules, a quoted one is text. */
  private Condition isMissing(Field<?> cell) {
    Field<?> text = settings.rules() == Inference.ARROW ? cell : CellMatcher.trimmed(cell);
    boolean quotesCount =
        (rules instanceof SafeRules || rules instanceof PredominantRules) && origin.hasQuotes();
    return condition("coalesce({0}, '') = ''", text)
        .or(CellPatterns.isAmong(text, quotesCount ? List.of() : settings.missingCells()));
  }
}
