package dev.annals.internal.use.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.RegisterKey;
import dev.annals.testing.SimulatedPopulation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plants errors in simulated deliveries. {@code -Dannals.sweep=SEEDS} tries that many seeds of two
 * sizes and a fifth as many of a larger, and prints the rates that docs/check.md gives.
 */
class SimulatedDeliveryTest {
  /**
   * An error in one year of a table, where {@code visits} is {@code lpr} in yearly files.
   *
   * @param query gives the year's rows from those of the table "sound"
   * @param found where it must be found, after the year
   */
  private record PlantedError(String name, String table, String query, String found) {}

  private static final String REKEYED = "select * replace (md5(PNR) as PNR) from sound";

  private static final List<PlantedError> ERRORS =
      List.of(
          new PlantedError(
              "Incomes 100 times too large",
              "ind",
              "select * replace (INDKOMST * 100 as INDKOMST) from sound",
              " INDKOMST scale"),
          new PlantedError(
              "60% of the rows missing", "ind", "from sound where hash(PNR) % 10 < 4", " rows"),
          new PlantedError(
              "20 people twice",
              "bef",
              "from sound union all (from sound order by PNR limit 20)",
              " PNR key"),
          new PlantedError("Another pseudonym key", "bef", REKEYED, " PNR identifiers"),
          new PlantedError(
              "A quarter's file absent", "lpr", "from sound where period not like '%Q3'", "Q3 gap"),
          new PlantedError(
              "A quarter absent from a yearly file",
              "visits",
              "from sound where quarter(DATO) <> 2",
              " DATO gap"),
          new PlantedError(
              "60% of a quarter's rows missing",
              "lpr", "from sound where period not like '%Q1' or RECNUM % 5 < 2", "Q1 rows"),
          new PlantedError("Another key for the visits", "lpr", REKEYED, " PNR identifiers"),
          new PlantedError(
              "15% of the rows missing", "bef", "from sound where hash(PNR) % 20 > 2", " rows"),
          new PlantedError(
              "Incomes doubled",
              "ind",
              "select * replace (INDKOMST * 2 as INDKOMST) from sound",
              " INDKOMST level"),
          new PlantedError(
              "A fifth of the wages in cents",
              "ind",
              "select * replace (if(hash(PNR) % 5 = 0, 100, 1) * LOEN as LOEN) from sound",
              " LOEN scale"),
          new PlantedError(
              "A variable absent", "bef", "select * exclude (CIVST) from sound", " CIVST absent"),
          new PlantedError(
              "A variable missing in a third",
              "ind",
              "select * replace (if(hash(PNR) % 3 = 0, null, FORMUE) as FORMUE) from sound",
              " FORMUE missing"),
          new PlantedError(
              "Top code 80 for 85",
              "bef",
              "select * replace (least(ALDER, 80) as ALDER) from sound",
              " ALDER top-code"),
          new PlantedError(
              "Missing code 999 for 99",
              "bef",
              "select * replace (if(UDD = 99, 999, UDD) as UDD) from sound",
              " UDD top-code"),
          new PlantedError(
              "Sex coded 0 and 1",
              "bef",
              "select * replace (KOEN - 1 as KOEN) from sound",
              " KOEN codes"),
          new PlantedError(
              "Two codes swapped",
              "bef",
              "select * replace (translate(CIVST, 'GF', 'FG') as CIVST) from sound",
              " CIVST shares"),
          new PlantedError(
              "Dates ten years late",
              "bef",
              "select * replace (FOED_DAG + 3653 as FOED_DAG) from sound",
              " FOED_DAG level"));

  /** The errors that must be found from 300 people up. */
  private static final int PLAIN_ERRORS = 5;

  @TempDir Path figures;

  /** What the trials of one size gave: by error, how often it was found, and what else was. */
  private final Map<String, Integer> found = new TreeMap<>();

  private final List<String> onSoundData = new ArrayList<>();
  private final List<String> besideErrors = new ArrayList<>();

  @Test
  void plantedErrorsAreFoundWhereTheyAreAndSoundDataHasNoFinding() {
    trial(1, 300, ERRORS.subList(0, PLAIN_ERRORS));
    assertThat(found).hasSize(PLAIN_ERRORS);
    found.clear();
    trial(2, 5_000, ERRORS);
    assertThat(found.keySet())
        .containsExactlyInAnyOrderElementsOf(ERRORS.stream().map(PlantedError::name).toList());
    assertThat(onSoundData).isEmpty();
    assertThat(besideErrors).isEmpty();
  }

  @Test
  @EnabledIfSystemProperty(named = "annals.sweep", matches = "\\d+")
  void sweep() {
    for (int people : List.of(300, 3_000, 30_000)) {
      int seeds = Math.max(1, Integer.getInteger("annals.sweep") / (people > 3_000 ? 5 : 1));
      found.clear();
      IntStream.range(0, seeds).forEach(seed -> trial(people + seed, people, ERRORS));
      System.out.printf(
          "%d people, %d seeds: %s%nOn sound data: %s%nBeside errors: %s%n",
          people, seeds, found, onSoundData, besideErrors);
    }
    assertThat(onSoundData).isEmpty();
  }

  private void trial(int seed, int people, List<PlantedError> errors) {
    try (DuckDbSession session = DuckDbOpener.inMemory(null)) {
      session.execute("set threads = 1");
      SimulatedPopulation.create(session, seed, people);
      session.execute("create view visits as select * exclude (period) from lpr");
      Random random = new Random(seed);
      for (String name : List.of("bef", "ind", "lpr", "visits")) {
        Path folder = figures.resolve(people + name + seed);
        QueryTable sound = soundTable(session, name);
        sound.check(session, folder).forEach(one -> onSoundData.add(seed + " " + line(one)));
        for (PlantedError error : errors.stream().filter(e -> e.table().equals(name)).toList()) {
          int year = SimulatedPopulation.FIRST_YEAR + random.nextInt(10);
          String query = "with sound as (" + rows(name, year) + ") " + error.query();
          QueryTable faulty =
              sound.with(
                  year, QueryTable.of(session, Map.of(year, query), Choices.NONE).portions());
          score(error, year + error.found(), faulty.check(session, folder));
        }
      }
    }
  }

  private static QueryTable soundTable(DuckDbSession session, String name) {
    Map<Integer, String> years = new HashMap<>();
    IntStream.rangeClosed(SimulatedPopulation.FIRST_YEAR, SimulatedPopulation.LAST_YEAR)
        .forEach(year -> years.put(year, rows(name, year)));
    List<RegisterKey> key =
        name.equals("bef") ? List.of(new RegisterKey(List.of("PNR"))) : List.of();
    return QueryTable.of(session, years, Choices.NONE.with(RegisterKey.class, key));
  }

  private static String rows(String table, int year) {
    return "select * exclude (y) from " + table + " where y = " + year;
  }

  private void score(PlantedError error, String place, List<DataFinding> findings) {
    for (DataFinding finding : findings) {
      if (QueryTable.place(finding).equals(place)) {
        found.merge(error.name(), 1, Integer::sum);
      } else {
        besideErrors.add("\n" + error.name() + " at " + place + ": " + line(finding));
      }
    }
  }

  private static String line(DataFinding finding) {
    return QueryTable.place(finding) + ": " + finding.text();
  }
}
