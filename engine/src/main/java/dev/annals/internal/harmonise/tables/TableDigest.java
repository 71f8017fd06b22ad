package dev.annals.internal.harmonise.tables;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.sql.SqlFragments;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.QueryPart;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/**
 * Tells whether a register's rows in the tables that users edit are still as Annals wrote them,
 * without fetching them. The digest is kept among the measurements. Where it is missing, or another
 * version of DuckDB hashes otherwise, the rows count as edited, and are read and compared.
 */
record TableDigest(DuckDbSession session, DictionarySchema schema, String register) {
  private static final String QUESTION = "digest of the dictionary tables";

  /** Call once the register's rows are written. */
  void record() {
    session.execute(
        "insert into dictionary.measurements (register, question, answer) select {0}, {1}, ({2})",
        inline(register), inline(QUESTION), digest());
  }

  boolean holds() {
    return session.number(
            "select count(*) from dictionary.measurements where register = {0} and question = {1}"
                + " and answer = ({2})",
            inline(register), inline(QUESTION), digest())
        > 0;
  }

  /**
   * Each row is hashed twice, since a sum of plain hashes could miss two cells that were swapped.
   */
  private QueryPart digest() {
    List<SQL> hashes =
        Stream.concat(
                Stream.of("variables", "columns"), ChoiceKinds.ALL.stream().map(ChoiceKind::table))
            .filter(schema::has)
            .map(
                table ->
                    DSL.sql(
                        "select hash(hash({0}, *columns(*))) as h from {1} where register = {2}",
                        inline(table), DSL.name(DictionarySchema.NAME, table), inline(register)))
            .toList();
    return DSL.sql("select cast(sum(h) as varchar) from ({0})", SqlFragments.unionAll(hashes));
  }
}
