package dev.annals.cli;

import static java.util.stream.Collectors.joining;

import dev.annals.Profile;
import dev.annals.internal.base.message.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lays out profiles as one table.
 *
 * @param forReading whether it is for a person, and so has fewer columns and cuts long values
 * @param top how many of the commonest values it shows
 */
record ProfileTable(boolean byYear, boolean byPeriod, boolean forReading, int top) {
  private static final int LONGEST_VALUE = 24;
  private static final List<String> TYPES = List.of("logical", "numeric", "text", "date");

  List<String> columns() {
    List<String> columns = new ArrayList<>(List.of("uniname"));
    columns.addAll(byYear ? List.of("year") : List.of());
    columns.addAll(byPeriod ? List.of("period") : List.of());
    columns.addAll(List.of("uniclass", "valid", "invalid", "missing"));
    columns.addAll(forReading ? List.of("cell_types") : TYPES);
    columns.addAll(List.of("distinct", "min", "max", "commonest"));
    columns.addAll(forReading ? List.of() : List.of("rows", "repeated_rows"));
    return columns;
  }

  /** A variable's years follow each other, so that a change stands out. */
  List<List<@Nullable Object>> rows(List<Profile> profiles) {
    return IntStream.range(0, profiles.get(0).variables().size())
        .boxed()
        .flatMap(i -> profiles.stream().map(profile -> row(profile, profile.variables().get(i))))
        .toList();
  }

  /** Such as "2,500 rows, 3 of which repeat another (1999: 3)". */
  static String repeats(List<Profile> profiles) {
    long repeated = profiles.stream().mapToLong(Profile::repeatedRows).sum();
    String years =
        profiles.stream()
            .filter(one -> one.repeatedRows() > 0)
            .map(
                one ->
                    Objects.requireNonNullElse(one.period(), year(one.year()))
                        + ": "
                        + Phrases.number(one.repeatedRows()))
            .collect(joining(", ", " (", ")"));
    return Phrases.count(profiles.stream().mapToLong(Profile::rows).sum(), "row")
        + ", "
        + (repeated == 0 ? "none" : Phrases.number(repeated))
        + " of which "
        + (repeated > 1 ? "repeat" : "repeats")
        + " another"
        + (repeated > 0 && profiles.size() > 1 ? years : "");
  }

  static String year(@Nullable Integer year) {
    return year == null ? "no year" : year.toString();
  }

  private List<@Nullable Object> row(Profile profile, Profile.Figures variable) {
    List<@Nullable Object> row = new ArrayList<>(TableOutput.row(variable.uniname()));
    if (byYear) {
      row.add(profile.year());
    }
    if (byPeriod) {
      row.add(profile.period());
    }
    row.addAll(
        TableOutput.row(
            variable.uniclass(), variable.valid(), variable.invalid(), variable.missing()));
    Profile.CellTypes types = variable.cellTypes();
    List<Long> counts = List.of(types.logical(), types.numeric(), types.text(), types.date());
    row.addAll(forReading ? List.of(named(counts)) : counts);
    row.addAll(
        TableOutput.row(
            variable.distinct(),
            cut(variable.min()),
            cut(variable.max()),
            variable.commonest().stream()
                .limit(top)
                .map(one -> cut(one.value()) + " (" + one.count() + ")")
                .collect(joining("; "))));
    if (!forReading) {
      row.addAll(List.of(profile.rows(), profile.repeatedRows()));
    }
    return row;
  }

  private static String named(List<Long> counts) {
    return IntStream.range(0, TYPES.size())
        .filter(i -> counts.get(i) > 0)
        .mapToObj(i -> TYPES.get(i) + " " + counts.get(i))
        .collect(joining(", "));
  }

  private @Nullable String cut(@Nullable String value) {
    return forReading && value != null && !Phrases.cut(value, LONGEST_VALUE).equals(value)
        ? Phrases.cut(value, LONGEST_VALUE - 3) + "..."
        : value;
  }
}
