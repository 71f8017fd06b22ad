package dev.annals.internal.use.recipe;

import static dev.annals.internal.base.message.MarkedText.quoted;

import dev.annals.Duplicates;
import dev.annals.internal.source.discover.SourceName;
import dev.annals.internal.source.discover.SourcePlacement;
import dev.annals.internal.sql.dictionary.YearSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A source as a recipe lists it.
 *
 * @param path from the root, with slashes
 * @param year empty text where the source's name is to give it
 * @param reading the register's reading options, and over them the source's own
 * @param round sources of a lower round count as added by an earlier build
 * @param yearFrom the column that divides it, if that is not its register's; else empty
 * @param onlyYears the years that are left of a divided source
 * @param checksum empty if the recipe gives none
 */
record RecipeSource(
    String place,
    String register,
    String path,
    String year,
    Optional<String> period,
    Optional<String> delivery,
    Optional<Duplicates> duplicates,
    Map<String, Object> reading,
    int round,
    String yearFrom,
    YearSet onlyYears,
    String checksum) {

  private static final List<String> KEYS =
      List.of(
          "path",
          "year",
          "period",
          "delivery",
          "duplicates",
          "reading",
          "round",
          "year-from",
          "only-years",
          "checksum");

  /** Reads a table, or a path alone. */
  static RecipeSource read(TomlValue row, String register, Map<String, Object> shared) {
    TomlValue path = row.node().isTextual() ? row : row.allowing(KEYS).get("path");
    String year = row.get("year").text();
    if (!year.matches("([12][0-9]{3}|" + YearSet.UNDATED + ")?")) {
      row.get("year").mistake(quoted(year), " is not a year, such as 2018 or \"undated\"");
    }
    TomlValue round = row.get("round");
    if (round.exists() && !round.node().isInt()) {
      round.mistake("round is a whole number");
    }
    TomlValue onlyYears = row.get("only-years");
    return new RecipeSource(
        row.place(),
        register,
        RecipePaths.read(path),
        year,
        row.get("period").optionalText(),
        row.get("delivery").optionalText(),
        row.get("duplicates").constant(Duplicates.class),
        RecipeReading.read(row.get("reading"), shared),
        round.node().asInt(1),
        row.get("year-from").text(),
        row.mistakes().years(onlyYears.place(), onlyYears.text()),
        row.get("checksum").text());
  }

  /**
   * Returns where the source belongs.
   *
   * @param found where the store's rules put it
   * @param hasCompany whether the recipe lists another source of its year
   */
  SourcePlacement placement(SourcePlacement found, Path location, boolean hasCompany) {
    SourcePlacement named = year.isEmpty() ? found : SourceName.of(location, null).placement();
    Integer wantedYear = year.isEmpty() ? found.year() : statedYear();
    String wantedPeriod = period.orElse(Objects.toString(named.period(), ""));
    SourcePlacement place =
        (hasCompany ? named : found).at(wantedYear, wantedPeriod.isEmpty() ? null : wantedPeriod);
    return new SourcePlacement(
            register, wantedYear, place.period(), delivery.orElse(place.delivery()), found.keys())
        .moving(true);
  }

  private @Nullable Integer statedYear() {
    return year.equals(YearSet.UNDATED) ? null : Integer.valueOf(year);
  }
}
