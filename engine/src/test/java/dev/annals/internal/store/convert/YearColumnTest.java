package dev.annals.internal.store.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.duckdb.DuckDbOpener;
import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.store.files.PartProvenance;
import java.util.List;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class YearColumnTest {
  @Test
  void findsTheYearInEachFormThatFilesUse() {
    List<String> years =
        List.of(
            "2018",
            "2018.0::double",
            "2018.75::double",
            "201803",
            "20180331.0::double",
            "1032018",
            "date '2018-12-31'",
            "timestamp '2018-12-31 23:59:59'",
            "timestamptz '2018-12-31 23:30:00+00'",
            "' 2018 '",
            "'2018.0'",
            "'2018-03-31'",
            "'2018-03-31T19:59:00'",
            "'31/03/2018'",
            "'3/31/2018 20:15'",
            "'31.03.2018'",
            "'31MAR2018:20:15:00'",
            "'March 2018'",
            "'2018Q1'",
            "'2018M03'",
            "'2018-19'",
            "'20180331'",
            "'31032018'",
            "'201803311959'");
    List<String> others =
        List.of(
            "18",
            "9999",
            "21000",
            "12345.2018::double",
            "'nan'::double",
            "1e300",
            "date '9999-12-31'",
            "date 'infinity'",
            "'31/03/18'",
            "'unknown'",
            "true");
    try (DuckDbSession session = DuckDbOpener.inMemory(null)) {
      years.forEach(cell -> assertThat(year(cell, session)).as(cell).isEqualTo("2018"));
      others.forEach(cell -> assertThat(year(cell, session)).as(cell).isEqualTo("null"));
    }
  }

  private static String year(String cell, DuckDbSession session) {
    String type =
        session.list(DSL.sql("select typeof(" + cell + ")"), row -> row.getString(1)).get(0);
    YearColumn column =
        new YearColumn(new PartProvenance.Column("y", type, null, false, null, null, null));
    return session
        .list(
            DSL.sql("select {0} from (select " + cell + " as y)", column.year()),
            row -> String.valueOf(row.getObject(1)))
        .get(0);
  }
}
