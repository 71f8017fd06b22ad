package dev.annals.internal.source.discover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.BuildOptions;
import dev.annals.PathDates;
import dev.annals.PlacingOptions;
import dev.annals.internal.base.message.SummaryBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case is the files of one folder, and the register, year and period that they get. */
class SourcePlacerTest {
  @TempDir Path folder;
  private final SummaryBuilder summary = new SummaryBuilder();

  private void write(String name, String text) throws IOException {
    Path file = folder.resolve("raw").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private List<FoundSource> find(PlacingOptions options) {
    return SourceFinder.find(
        List.of(folder.resolve("raw")),
        BuildOptions.defaults().withPlacing(options),
        path -> false,
        summary);
  }

  private void check(PlacingOptions options, String files, String places) throws IOException {
    for (String name : files.split(", ", -1)) {
      write(name + ".csv", "");
    }
    List<FoundSource> found = find(options);
    assertThat(found)
        .map(
            source ->
                Stream.<Object>of(source.register(), source.year(), source.period())
                    .filter(Objects::nonNull)
                    .map(String::valueOf)
                    .collect(Collectors.joining(" ")))
        .containsExactlyInAnyOrder(places.split(", ", -1));
    assertThat(found.stream().filter(source -> source.period() != null))
        .map(source -> source.register() + source.year() + source.placement().delivery())
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2006_2010_FemPreg, 2002FemPreg | fempreg 2006 2006-2010, fempreg 2002
          frs_2018-19, frs201920, frs 1999-00 | frs 2018 2018-2019, frs 2019 2019-2020, frs 1999 1999-2000
          hes_2010-11, hes_2011-12 | hes 2010 2010-2011, hes 2011 2011-2012
          w_2018_18, w_2018_19, v_2018-19, v_2018-52 | w 2018, w 2018, v 2018, v 2018
          2020/out/bef, 2021/out/bef | bef 2020, bef 2021
          bef_2011-11, bef_2011-12 | bef 2011 201111, bef 2011 201112
          eph 2003 a 2015, bef_2018-03-19 | eph 2003 2003-2015, bef 2018 20180319
          2001-2002/demo, 2003-04/demo | demo 2001 2001-2002, demo 2003 2003-2004
          2025/Enero/Ocupados, 2025/02. Febrero/CSV/Ocupados | ocupados 2025 202501, ocupados 2025 202502
          GEIH Nov 2024/O, GEIH Diciembre 2024/O, GEIH_Enero_2025/O, GEIH Nov 2024/P | o 2024 202411, o 2024 202412, o 2025 202501, p 2024 202411
          ledige_januar_2020, ledige_februar_2020, LedigeMärz2020 | ledige 2020 202001, ledige 2020 202002, ledige 2020 202003
          2020/août, 2020/juillet, 2020/septembre | raw 2020 202007, raw 2020 202008, raw 2020 202009
          jan24pub, feb24pub, mar24pub | pub 2024 202401, pub 2024 202402, pub 2024 202403
          EPH_1_Trim_2020/usu, EPH_2do_Trim_2020/usu, EPH_3er_Trim_2020/usu | usu 2020 2020Q1, usu 2020 2020Q2, usu 2020 2020Q3
          2020-01/t, 2020-02/t, 2020-03/t | t 2020 202001, t 2020 202002, t 2020 202003
          bef_2019/bef, bef_2020/bef | bef 2019, bef 2020
          December_2023/t_adm, March_2024/t_adm | t_adm, t_adm
          levering jan 2020/t, levering feb 2020/t, levering mar 2020/t | t, t, t
          mar2018, mar2019, mar2020, sep2018 | mar 2018, mar 2019, mar 2020, sep 2018
          t1_2018, t2_2018, t3_2018 | t1 2018, t2 2018, t3 2018
          bef2021, December_2022/bef2021 | bef 2021, bef 2021
          """)
  void namesAlone(String files, String places) throws IOException {
    check(PlacingOptions.defaults(), files, places);
    assertThat(summary.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          B=2001 P=2017 | DEMO_B, P_DEMO, L06_b, BMX, lab_b_2018 | demo 2001 B, demo 2017 P, l06 2001 B, bmx, lab_b 2018
          r5=2013 r6=2015 | tun_r5_data, tun_r6_data_en, tun_r55 | tun 2013 r5, tun 2015 r6, tun_r55
          1=2002 6=2012 | ESS1e06_6, ESS6e02_1 | ess 2002 1, ess 2012 6
          w1=2004 w2=2004 | sharew1_dn, ukhls_w2/indresp, w1 | share 2004 w1, indresp 2004 w2, raw 2004 w1
          1=2002 2=2004 | ess1_2002, ess2_2004 | ess 2002 1, ess 2004 2
          """)
  void waves(String waves, String files, String places) throws IOException {
    PlacingOptions options = PlacingOptions.defaults();
    for (String wave : waves.split(" ", -1)) {
      String[] sides = wave.split("=", -1);
      options = options.withWave(sides[0], Integer.parseInt(sides[1]));
    }
    check(options, files, places);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PERIODS | ENAHO 2019/m1, ENAHO 2020/m1, mar2018 | m1 2019, m1 2020, mar 2018
          PERIODS | PNADC_012019, PNADC_022019 | pnadc 2019 201901, pnadc 2019 201902
          PERIODS | usu_T120, usu_T419 | usu 2020 2020Q1, usu 2019 2019Q4
          DELIVERIES | 2025/Enero/t, 2025/Marzo/t | t 2025, t 2025
          DELIVERIES | t_adm_December_2023, t_adm_March_2024 | t_adm, t_adm
          """)
  void theFlagDecides(PathDates meaning, String files, String places) throws IOException {
    check(PlacingOptions.defaults().withPathDates(meaning), files, places);
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000.json, Delta Lake",
    ".hoodie/hoodie.properties, Hudi",
    "metadata/v1.metadata.json, Iceberg"
  })
  void aTableWithALogIsRefusedOnceAndTheRestIsFound(String log, String format) throws IOException {
    for (String name : List.of("t/" + log, "t/data/a.parquet", "t/data/b.parquet", "u2020.csv")) {
      write(name, "");
    }
    assertThat(find(PlacingOptions.defaults())).map(FoundSource::register).containsExactly("u");
    assertThat(summary.failures())
        .singleElement()
        .satisfies(failure -> assertThat(failure.message()).contains(format));
  }

  @Test
  void aFileNamedLikeProseIsReadIfItIsATable() throws IOException {
    write("licence2020.txt", "id;holder\n1;Jensen, Bo\n2;Holm\n");
    write("licence2021.txt", "id\n1\n");
    write(
        "licence2022.txt", "You may copy, share and adapt the data,\nif you credit us.\nThanks\n");
    write("LEEME.txt", "a,b\n1,2\n");
    assertThat(find(PlacingOptions.defaults())).map(FoundSource::year).containsExactly(2020, 2021);
  }
}
