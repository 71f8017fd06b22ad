package dev.annals.internal.use.check;

import static java.util.Comparator.comparingDouble;
import static java.util.Comparator.comparingInt;

import dev.annals.Finding;
import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.sql.dictionary.AcceptedFinding;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterKey;
import dev.annals.internal.use.check.compare.FindingText;
import dev.annals.internal.use.check.compare.SeriesFinding;
import dev.annals.internal.use.check.compare.TimeSlice;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A finding as Annals makes it. Its {@code words} keep cell values and counts apart.
 *
 * @param rank where its check stands among the others, the gravest lowest
 * @param size orders the findings of one check, the largest first
 * @param earlierAt where a series with fewer years gave the same finding, if elsewhere
 */
public record DataFinding(
    String register,
    Subject subject,
    Moment at,
    FindingText words,
    int rank,
    double size,
    @Nullable Moment earlierAt,
    @Nullable String acceptedNote)
    implements Finding {
  private static final int UNCHECKED = -2;
  private static final int FAILED = -1;

  static final Comparator<DataFinding> WORST_FIRST =
      comparingInt(DataFinding::rank)
          .thenComparing(comparingDouble(DataFinding::size).reversed())
          .thenComparing(DataFinding::register)
          .thenComparing(DataFinding::year, Part.YEAR_ORDER)
          .thenComparing(finding -> finding.at + finding.subject.toString());

  /**
   * What a finding is about.
   *
   * @param variables a uniname, those of a key, or nothing
   * @param detail tells apart checks of one name and variable, as links to two registers
   */
  public record Subject(String check, String variables, String detail) {}

  /** A year, and perhaps a period in it. */
  public record Moment(@Nullable Integer year, @Nullable String period) {
    static Moment of(TimeSlice slice) {
      return new Moment(slice.year(), slice.period());
    }
  }

  static DataFinding of(String register, SeriesFinding found) {
    TimeSlice earlier = found.alsoKnownAt();
    return new DataFinding(
        register,
        new Subject(found.kind().text(), found.uniname(), ""),
        Moment.of(found.at()),
        found.text(),
        found.kind().ordinal(),
        found.size(),
        earlier == null ? null : Moment.of(earlier),
        null);
  }

  static DataFinding failed(
      String register, Subject about, Moment at, long rows, FindingText text) {
    return new DataFinding(register, about, at, text, FAILED, (double) rows, null, null);
  }

  static DataFinding unchecked(String register, Subject about, MarkedText cause) {
    FindingText text = FindingText.of("it cannot be checked: ", cause);
    return new DataFinding(register, about, new Moment(null, null), text, UNCHECKED, 0, null, null);
  }

  @Override
  public @Nullable Integer year() {
    return at.year();
  }

  @Override
  public @Nullable String period() {
    return at.period();
  }

  @Override
  public @Nullable String uniname() {
    return subject.variables().isEmpty() ? null : subject.variables();
  }

  @Override
  public String check() {
    return subject.check();
  }

  @Override
  public boolean isDeclared() {
    return rank < 0;
  }

  @Override
  public long failingRows() {
    return rank == FAILED ? (long) size : 0;
  }

  @Override
  public String text() {
    return words.marked().text();
  }

  @Override
  public String textWithoutValues() {
    return words.marked().withoutValues();
  }

  /** Returns the choices that accept a register's findings. A check that cannot run gets none. */
  public static List<AcceptedFinding> accepting(String register, List<Finding> all, String note) {
    return all.stream()
        .map(DataFinding.class::cast)
        .filter(finding -> finding.register.equals(register) && finding.rank != UNCHECKED)
        .map(finding -> finding.acceptance(finding.at, note))
        .toList();
  }

  /** Returns the finding with the note of the choice that accepts it, if one does. */
  DataFinding among(List<AcceptedFinding> known) {
    List<AcceptedFinding> own =
        Stream.of(at, earlierAt)
            .filter(Objects::nonNull)
            .map(place -> acceptance(place, ""))
            .toList();
    return known.stream()
        .filter(
            one ->
                rank != UNCHECKED
                    && one.rows() >= failingRows()
                    && own.stream().anyMatch(one::isAbout))
        .findAny()
        .map(
            one -> new DataFinding(register, subject, at, words, rank, size, earlierAt, one.note()))
        .orElse(this);
  }

  private AcceptedFinding acceptance(Moment place, String note) {
    return new AcceptedFinding(
        subject.check(),
        isDeclared() && subject.check().equals(RegisterKey.CHECK) ? "" : subject.variables(),
        Objects.toString(place.year(), ""),
        Objects.toString(place.period(), ""),
        subject.detail(),
        failingRows(),
        note.strip());
  }
}
