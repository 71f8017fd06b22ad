package dev.annals.internal.source.read.typing;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static org.jooq.impl.DSL.condition;

import dev.annals.Inference;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.CellOrigin;
import dev.annals.internal.source.read.ReadContext;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.RowSlice;
import dev.annals.internal.source.read.SourceColumn;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.sql.classes.CellType;
import dev.annals.internal.sql.classes.ColumnTypeList.As;
import dev.annals.internal.sql.classes.ColumnTypeList.Declared;
import dev.annals.internal.sql.classes.ColumnTypeList.Otherwise;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** A source whose columns are typed by a rule set, or as the user declared. */
public final class TypedReading implements SourceReading {
  private static final long SAMPLE_ROWS = 1000;

  private final SourceReading source;
  private final ReadSettings settings;

  private final TypingRules rules;
  private final ColumnScanner census;
  private final long guessRows;
  private final List<TypedColumn> columns = new ArrayList<>();
  private final Map<Integer, TestResults> sample;
  private boolean surveyed;

  /** Takes the source over. Its types are a guess from its first rows. */
  public TypedReading(SourceReading source, ReadSettings settings, ReadContext bench)
      throws IOException {
    this.source = source;
    this.settings = settings;

    rules = TypingRules.of(settings, source.origin());
    census = new ColumnScanner(source, bench, this::isMissing);
    guessRows =
        settings
            .get(ReadSetting.GUESS_ROWS)
            .orElse(rules instanceof PredominantRules ? PredominantRules.ROWS : Long.MAX_VALUE);
    if (source.origin() == CellOrigin.TYPED) {
      source.survey();
    }
    declare();
    sample =
        census.take(
            tests(column -> column.inferred, column -> rules.tests()),
            guessRows == Long.MAX_VALUE ? SAMPLE_ROWS : guessRows,
            isSafe());
    columns.stream()
        .filter(column -> column.inferred)
        .forEach(column -> decide(column, requireNonNull(sample.get(column.index))));
    boolean inDoubt = columns.stream().anyMatch(column -> column.warning().isPresent());
    if (inDoubt || rules instanceof PredominantRules || mostLevels() > 0) {
      survey();
    }
  }

  /** Whether the rules have a class of its own for a column without values, and this is one. */
  public boolean callsEmpty(int column) {
    return settings.rules() == Inference.ARROW && columns.get(column).verdict == null;
  }

  @Override
  public List<SourceColumn> columns() {
    return columns.stream().map(column -> column.column(this::isMissing)).toList();
  }

  @Override
  public List<RowSlice> slices() throws IOException {
    return source.slices();
  }

  @Override
  public OptionalLong rows() {
    return source.rows();
  }

  @Override
  public List<UserNotice> warnings() {
    return Stream.concat(
            source.warnings().stream(),
            columns.stream()
                .flatMap(
                    column ->
                        column
                            .warning()
                            .or(() -> surprise(column))
                            .map(text -> warning("kept-as-text", text))
                            .stream()))
        .toList();
  }

  @Override
  public void survey() throws IOException {
    if (!surveyed) {
      settle(census.take(tests(column -> true, this::openTests), Long.MAX_VALUE, false));
    }
  }

  /** Tests every cell with every test, and says how each column came by its class. */
  public List<ExplainedColumn> explain() throws IOException {
    settle(
        census.take(
            tests(column -> true, column -> column.inferred ? rules.tests() : openTests(column)),
            Long.MAX_VALUE,
            true));
    return new TypingExplainer(rules, source.origin()).explain(columns);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }

  private void declare() {
    List<SourceColumn> raw = source.columns();
    IntPredicate isOwn = i -> !raw.get(i).holdsLetters();
    List<Integer> own = IntStream.range(0, raw.size()).filter(isOwn).boxed().toList();
    Iterator<Declared> declared =
        DeclaredTests.declared(
                settings.get(ReadSetting.COL_TYPES).orElse(""),
                own.stream().map(i -> raw.get(i).name()).toList())
            .iterator();
    DeclaredTests tests = new DeclaredTests(new CellPatterns(settings, source.origin()));
    Declared type = Otherwise.GUESS;
    for (int i = 0; i < raw.size(); i++) {
      // A column that Annals adds is left out with the one before it.
      type = isOwn.test(i) ? declared.next() : type;
      if (type != Otherwise.SKIP) {
        columns.add(
            new TypedColumn(
                i,
                raw.get(i),
                isOwn.test(i) ? given(i, raw.get(i), type, tests) : TypingRules.Verdict.TEXT));
      }
    }
    if (columns.isEmpty()) {
      throw new UnreadableSource("--col-types leaves out every column");
    }
  }

  /** Nothing if the rules decide. A verdict of text leaves the column as it is. */
  private TypingRules.@Nullable Verdict given(
      int index, SourceColumn raw, Declared type, DeclaredTests tests) {
    if (type != Otherwise.GUESS) {
      return type.equals(new As(raw.type().uniclass()))
          ? TypingRules.Verdict.TEXT
          : new TypingRules.Verdict(tests.of(type), null);
    }
    Optional<PlainClass> ownClass =
        source.origin().ownClass(index).filter(plain -> isSafe() && plain == PlainClass.NUMERIC);
    if (ownClass.isPresent()) {
      return new TypingRules.Verdict(tests.of(new As(ownClass.get())), null);
    }
    boolean asked = source.origin() != CellOrigin.TYPED || settings.has(ReadSetting.INFER);
    return asked && raw.type().equals(StoredType.VARCHAR) ? null : TypingRules.Verdict.TEXT;
  }

  private void decide(TypedColumn column, TestResults tally) {
    // To readr, a column without rows is text.
    boolean noRows = tally.missing() == 0 && settings.rules() == Inference.READR;
    TypingRules.Verdict verdict =
        tally.present() > 0 ? rules.decide(tally) : noRows ? TypingRules.Verdict.TEXT : null;
    boolean typedAsText =
        isSafe()
            && source.origin().ownClass(column.index).equals(Optional.of(PlainClass.CHARACTER));
    TypingTest test = verdict == null ? null : verdict.test();
    column.verdict =
        typedAsText
                && test != null
                && test.spelling() != null
                && !settings.has(ReadSetting.GROUPING_MARK)
            ? new TypingRules.Verdict(
                null,
                "the workbook has its cells as text. If they are "
                    + test.uniclass().text()
                    + ", say so with --col-types"
                    + (test.uniclass().type().isNumber() || test.uniclass() == PlainClass.LOGICAL
                        ? ""
                        : ". Unless they are in ISO 8601, add their pattern, as in date(%d/%m/%Y)"))
            : verdict;
  }

  /** The tests that the rest of the rows can still tell something by. */
  private List<TypingTest> openTests(TypedColumn column) {
    TestResults first = sample.get(column.index);
    if (first != null && rules instanceof PredominantRules predominant) {
      return predominant.tests(source.origin().dates(column.index, Long.MAX_VALUE) > 0);
    }
    return first != null && (guessRows == Long.MAX_VALUE || first.present() == 0)
        ? first.passed()
        : Stream.ofNullable(column.test()).toList();
  }

  private void settle(Map<Integer, TestResults> tallies) throws IOException {
    for (TypedColumn column : columns) {
      TestResults tally = requireNonNull(tallies.get(column.index));
      column.tally = tally;
      // Where the first rows are all missing, all the rows decide.
      if (column.inferred && (guessRows == Long.MAX_VALUE || column.verdict == null)) {
        decide(column, tally);
      }
      if (rules instanceof PredominantRules predominant
          && (column.inferred || column.test() == null)) {
        column.cells =
            column.inferred
                ? predominant.cells(tally)
                : Map.of(CellType.of(column.raw.uniclass()).text(), tally.present());
      }
    }
    if (mostLevels() > 0) {
      Set<Integer> few =
          census.havingAtMost(
              mostLevels(),
              columns.stream()
                  .filter(column -> column.inferred && column.isText())
                  .map(column -> column.index)
                  .toList());
      columns.forEach(column -> column.factor = few.contains(column.index));
    }
    surveyed = true;
  }

  /** Under the safe rules, a few cells that keep a column of numbers or dates as text. */
  private Optional<String> surprise(TypedColumn column) {
    TestResults first = sample.get(column.index);
    if (!isSafe() || first == null || !column.isText()) {
      return Optional.empty();
    }
    return first.tests().stream()
        .filter(
            test ->
                2 * first.taken(test) >= first.present() && test.uniclass() != PlainClass.CHARACTER)
        .max(comparing(first::taken))
        .filter(
            test ->
                first
                    .firstNotTaken(test)
                    .filter(group -> group.cell().matches("0[0-9]+"))
                    .isEmpty())
        .map(
            test ->
                column.raw.called(column.index)
                    + " is kept as text: most of it is "
                    + test.uniclass().text()
                    + ", but not all. inspect --explain finds the first other cell, and --na can"
                    + " make it missing");
  }

  private Map<Integer, List<TypingTest>> tests(
      Predicate<TypedColumn> which, Function<TypedColumn, List<TypingTest>> tests) {
    Map<Integer, List<TypingTest>> byColumn = new TreeMap<>();
    columns.stream()
        .filter(which)
        .forEach(column -> byColumn.put(column.index, tests.apply(column)));
    return byColumn;
  }

  /**
   * A text file's reader has made its unquoted NA missing. Under the default rules a quoted one is
   * text.
   */
  private Condition isMissing(Field<?> cell) {
    Field<?> text = settings.rules() == Inference.ARROW ? cell : TypingTest.trimmed(cell);
    boolean quotesCount =
        (isSafe() || rules instanceof PredominantRules) && source.origin().hasQuotes();
    return condition("coalesce({0}, '') = ''", text)
        .or(CellPatterns.isAmong(text, quotesCount ? List.of() : settings.missingCells()));
  }

  private boolean isSafe() {
    return rules instanceof SafeRules;
  }

  private int mostLevels() {
    return settings.get(ReadSetting.AUTO_FACTOR).orElse(0);
  }
}
