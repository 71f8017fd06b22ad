package dev.annals.internal.dictionary;

import static org.jooq.impl.DSL.inline;

import dev.annals.internal.duckdb.Session;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.store.Origin;
import dev.annals.internal.store.Provenance;
import dev.annals.internal.store.Relocations;
import dev.annals.internal.store.StoredPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Replaces a register's rows in the dictionary tables. */
final class DictionaryWriter {
  private final Session session;
  private final String register;

  DictionaryWriter(Session session, String register) {
    this.session = session;
    this.register = register;
  }

  /** A file's size and time, by which a change to it is noticed. */
  static List<Long> stamp(Path file) throws IOException {
    return List.of(Files.size(file), Files.getLastModifiedTime(file).to(TimeUnit.MICROSECONDS));
  }

  void writeParts(List<StoredPart> parts, Relocations relocations) throws IOException {
    List<@Nullable Object[]> partRows = new ArrayList<>();
    List<@Nullable Object[]> sourceRows = new ArrayList<>();
    for (StoredPart part : parts) {
      Provenance provenance = part.provenance();
      Integer year = part.key().year();
      List<Long> stamp = stamp(part.file());
      String policy = provenance.duplicates().name().toLowerCase(Locale.ROOT).replace('_', '-');
      partRows.add(
          row(
              register,
              year,
              part.file().toString(),
              provenance.id(),
              provenance.rows(),
              stamp.get(0),
              stamp.get(1),
              policy));
      for (Provenance.Share share : provenance.sources()) {
        Origin origin = relocations.current(share.origin());
        sourceRows.add(
            row(
                register,
                year,
                share.sourceFile(),
                origin.location().path(),
                origin.period(),
                origin.bytes(),
                origin.rows(),
                share.kept(),
                Provenance.json(origin.options())));
      }
    }
    replace("parts", partRows);
    replace("sources", sourceRows);
  }

  void writeVariables(Dictionary dictionary) {
    List<@Nullable Object[]> variables = new ArrayList<>();
    IdentityHashMap<PartColumn, String> uninames = new IdentityHashMap<>();
    for (Variable variable : dictionary.variables()) {
      variable
          .occurrences()
          .forEach(occurrence -> uninames.put(occurrence.column(), variable.uniname()));
      variables.add(
          row(
              register,
              variables.size() + 1.0,
              variable.uniname(),
              variable.uniclass().text(),
              variable.chosen() != null,
              variable.proposed().text(),
              variable.classMode(),
              variable.uniqueClasses(),
              variable.coverage(),
              variable.label(),
              variable.uniname()));
    }
    List<@Nullable Object[]> columns = new ArrayList<>();
    for (Part part : dictionary.parts()) {
      for (PartColumn column : part.columns()) {
        String uniname = uninames.get(column);
        columns.add(
            row(
                register,
                part.year(),
                column.name(),
                uniname,
                column.type().uniclass().text(),
                column.type().name(),
                column.label(),
                uniname));
      }
    }
    replace("variables", variables);
    replace("columns", columns);
  }

  void writeMeasurements(Map<String, Long> answers) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    answers.forEach((question, answer) -> rows.add(row(register, question, answer)));
    replace("measurements", rows);
  }

  private void replace(String table, List<@Nullable Object[]> rows) {
    session.execute(
        "delete from {0} where register = {1}",
        DSL.name(DictionarySchema.NAME, table), inline(register));
    session.append(DictionarySchema.NAME, table, rows);
  }

  private static @Nullable Object[] row(@Nullable Object... values) {
    return values;
  }
}
