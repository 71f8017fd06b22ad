package dev.annals.internal.use.profile;

import dev.annals.Profile;
import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.tables.DatabaseViews;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.ScanningProbe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jooq.QueryPart;
import org.jspecify.annotations.Nullable;

/** Profiles one register, in a database of its own whose memory is bounded. */
public final class RegisterProfiler implements AutoCloseable {
  private record Result(
      @Nullable Integer year,
      @Nullable String period,
      long rows,
      long repeatedRows,
      List<Figures> variables)
      implements Profile {}

  private record Counted(
      String uniname,
      String uniclass,
      long valid,
      long invalid,
      long missing,
      Profile.CellTypes cellTypes,
      long distinct,
      @Nullable String min,
      @Nullable String max,
      List<Profile.Frequency> commonest)
      implements Profile.Figures {}

  private final RegisterDictionary dictionary;
  private final List<ProfiledColumn> columns;
  private final DuckDbSession database;
  private final DuckDbSession session;
  private final boolean keepsCounts;
  private final DataProbe probe;
  private final Map<String, Long> repeatedByPart = new ConcurrentHashMap<>();
  private @Nullable Map<String, ValueTally> tallies;
  private @Nullable PartCounts counts;

  /** What does not fit in memory goes to {@code spill}. Without one, it fails. */
  public RegisterProfiler(RegisterDictionary dictionary, @Nullable Path spill) {
    this.dictionary = dictionary;
    columns = ProfiledColumn.of(dictionary);
    keepsCounts = spill != null && PartCounts.suits(dictionary.parts());
    database = DuckDbOpener.inMemory(spill);
    session = database.taking(new Semaphore(MemoryBudget.usual().threads()), 1);
    probe = new ScanningProbe(session, Map.of());
    session.execute("set global parquet_metadata_cache = true");
    session.execute("set global preserve_insertion_order = false");
    if (columns.stream().anyMatch(column -> column.view() != null)) {
      new DatabaseViews(session).create(dictionary);
    }
  }

  public Profile whole() {
    long repeated = repeatedRows(years()).stream().mapToLong(Long::longValue).sum();
    return new Result(
        null, null, dictionary.rows(), repeated, figures(columns, tallies(), dictionary.rows()));
  }

  /** A profile of each part, oldest first. */
  public List<Profile> byYear() {
    return profiles(years());
  }

  /** A profile of each period of each part. A part without periods has one. */
  public List<Profile> byPeriod() {
    return profiles(
        dictionary.parts().stream().flatMap(part -> PeriodSlice.of(part).stream()).toList());
  }

  /** The commonest invalid values of a variable, named in any letter case. */
  public List<Profile.InvalidValue> invalidValues(String uniname, int limit) {
    if (limit < 1 || limit > InvalidValues.MOST) {
      throw new IllegalArgumentException(
          "the limit must be from 1 to " + Phrases.number(InvalidValues.MOST));
    }
    ProfiledColumn column =
        Phrases.named(
            uniname, columns, ProfiledColumn::uniname, dictionary.register() + " has no variable");
    return List.copyOf(
        InvalidValues.of(List.of(column), limit, ofAllParts())
            .getOrDefault(column.uniname(), List.of()));
  }

  /** The commonest invalid values of each variable that has any, by uniname. */
  public Map<String, List<Profile.InvalidValue>> invalidValues(int limit) {
    return InvalidValues.of(columns, limit, ofAllParts());
  }

  /** Histograms of the numbers, dates and times that have too many values to list, by uniname. */
  public Map<String, ValueHistogram> histograms() {
    return HistogramCounter.of(columns, tallies(), dictionary.parts(), ofAllParts());
  }

  /** Its database, in which {@link #counted} can be queried. */
  public DuckDbSession database() {
    return database;
  }

  /**
   * Returns a table of the values of some columns of a type in a part, if it keeps them: a column's
   * place among those asked for as {@code i}, a value as {@code v} and its count as {@code n}.
   */
  public Optional<QueryPart> counted(Part part, StoredType type, List<String> uninames) {
    return keepsCounts ? counts().of(part, type, uninames) : Optional.empty();
  }

  @Override
  public void close() {
    session.close();
    database.close();
  }

  private List<Profile> profiles(List<PeriodSlice> slices) {
    record Scanned(PeriodSlice slice, List<ProfiledColumn> columns) {}
    List<Scanned> all =
        slices.stream().map(slice -> new Scanned(slice, slice.of(columns, probe))).toList();
    List<Map<String, ValueTally>> counted =
        all.size() == 1
            ? List.of(tallies())
            : keepsCounts && slices.equals(years())
                ? counts().byPart()
                : ofLargestPart()
                    .each(
                        all,
                        one ->
                            ValueTally.of(
                                one.columns(),
                                new BatchScanner(session, one.slice().rows().rows())));
    List<Long> repeated = repeatedRows(slices);
    List<Profile> profiles = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Part part = slices.get(i).rows();
      List<Profile.Figures> figures = figures(all.get(i).columns(), counted.get(i), part.rows());
      profiles.add(
          new Result(part.year(), slices.get(i).period(), part.rows(), repeated.get(i), figures));
    }
    return List.copyOf(profiles);
  }

  private List<Profile.Figures> figures(
      List<ProfiledColumn> some, Map<String, ValueTally> counted, long rows) {
    TypeCounts types = new TypeCounts(some, probe);
    List<Profile.Figures> figures = new ArrayList<>();
    for (ProfiledColumn column : some) {
      ValueTally tally = counted.getOrDefault(column.uniname(), ValueTally.NONE);
      long invalid = column.shownConversions().stream().mapToLong(ColumnConversion::misfits).sum();
      long present = tally.valid() + invalid;
      figures.add(
          new Counted(
              column.uniname(),
              column.uniclass().text(),
              tally.valid(),
              invalid,
              rows - present,
              types.of(column, present),
              tally.distinct(),
              tally.min(),
              tally.max(),
              tally.commonest()));
    }
    return List.copyOf(figures);
  }

  private Map<String, ValueTally> tallies() {
    if (tallies == null) {
      tallies = keepsCounts ? counts().whole() : ValueTally.of(columns, ofAllParts());
    }
    return tallies;
  }

  private PartCounts counts() {
    if (counts == null) {
      counts = new PartCounts(session, dictionary.parts(), columns);
    }
    return counts;
  }

  private List<Long> repeatedRows(List<PeriodSlice> slices) {
    return ofLargestPart()
        .each(
            slices,
            slice ->
                repeatedByPart.computeIfAbsent(
                    slice.rows().id(), id -> RepeatedRows.of(slice, columns, session)));
  }

  private List<PeriodSlice> years() {
    return dictionary.parts().stream().map(PeriodSlice::allOf).toList();
  }

  private BatchScanner ofAllParts() {
    return new BatchScanner(session, dictionary.rows());
  }

  private BatchScanner ofLargestPart() {
    return new BatchScanner(
        session, dictionary.parts().stream().mapToLong(Part::rows).max().orElse(0));
  }
}
