package dev.annals.internal.source.discover;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.io.RegisterNames;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PathNamingTest {
  @ParameterizedTest
  @CsvSource({
    "raw/bef2018.sas7bdat, bef, 2018,",
    "raw/BEF_2018.SAS7BDAT, bef, 2018,",
    "raw/bef201803.csv, bef, 2018, 201803",
    "raw/bef20181231.csv, bef, 2018, 20181231",
    "raw/bef_2018-03.csv, bef, 2018, 201803",
    "raw/aku2018q1.csv, aku, 2018, 2018Q1",
    "raw/bef1999_1.csv, bef, 1999,",
    "raw/lpr3_2019.csv, lpr3, 2019,",
    "raw/lpr32019.csv, lpr3, 2019,",
    "raw/IND 2018 (1).csv, ind, 2018,",
    "raw/2018_bef.csv, bef, 2018,",
    "raw/bef/2018.csv, bef, 2018,",
    "raw/2018/bef.csv, bef, 2018,",
    "raw/year=2018/bef.csv, bef, 2018,",
    "raw/2019/bef2018.csv, bef, 2018,",
    "raw/bef/year=2018/part-0.parquet, bef, 2018,",
    "raw/bef/year=2018/region=a/part-00000-2019-c000.snappy.parquet, bef, 2018,",
    "raw/bef/year=NA/part-0.parquet, bef,,",
    "raw/bef/year=2018/sex=F/930d84a6ebef4c1b9f2019aa11223344-0.parquet, bef, 2018,",
    "raw/bef/year=2018/00000000.parquet, bef, 2018,",
    "raw/2020/01/bef.csv, bef, 2020, 202001",
    "raw/2020/final/bef.csv, bef, 2020,",
    "raw/December_2023/t_adm.csv, t_adm,,",
    "2021/raw/t_adm.csv, t_adm,,",
    "raw/test10.csv, test10,,",
    "raw/code9999.csv, code9999,,",
    "raw/id123456789.csv, id123456789,,"
  })
  void findsRegisterYearAndPeriod(String path, String register, Integer year, String period) {
    SourcePlacement placement = place(PathNaming.DEFAULT, path);
    assertThat(Arrays.asList(placement.register(), placement.year(), placement.period()))
        .containsExactly(register, year, period);
  }

  @ParameterizedTest
  @CsvSource({
    "a/bef2022.sas7bdat, b/BEF_2022.csv, true",
    "2020/01/bef.csv, 2020/02/bef.csv, false",
    "sex=F/bef2018.csv, sex=M/bef2018.csv, false",
    "a/bef201803.csv, b/bef201806.csv, false",
    "a/bef1999_1.csv, b/bef1999_2.csv, false",
    "bef/year=2018/sex=1/part-0.parquet, bef/year=2018/sex=2/part-0.parquet, false"
  })
  void onlyTheSameNameIsTheSameDelivery(String one, String other, boolean same) {
    assertThat(
            place(PathNaming.DEFAULT, one)
                .delivery()
                .equals(place(PathNaming.DEFAULT, other).delivery()))
        .isEqualTo(same);
  }

  @ParameterizedTest
  @CsvSource({
    "raw/bef18.csv, '(\\d\\d)$', bef, 2018",
    "raw/bef98.csv, 'bef(\\d\\d)', bef, 1998",
    "raw/dod1970_2021.csv, '_(\\d{4})', dod1970, 2021",
    "wave_2015/bef.csv, 'wave_(\\d+)', bef, 2015"
  })
  void aPatternOverridesTheYear(String path, String pattern, String register, int year) {
    SourcePlacement placement = place(new PathNaming(null, Pattern.compile(pattern)), path);
    assertThat(placement.register()).isEqualTo(register);
    assertThat(placement.year()).isEqualTo(year);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "..", "a/b", ".annals", "registers.duckdb", "a*"})
  void aRegisterIsNamedAsAFolderCanBe(String name) {
    assertThat(RegisterNames.isValid(name)).isFalse();
  }

  private static SourcePlacement place(PathNaming naming, String path) {
    return naming.place(
        Path.of("/data", path), Path.of("/data", path.replaceFirst("(raw)?/[^r].*", "$1")));
  }
}
