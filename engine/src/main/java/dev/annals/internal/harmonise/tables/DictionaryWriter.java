package dev.annals.internal.harmonise.tables;

import static java.util.stream.Collectors.toSet;
import static org.jooq.impl.DSL.inline;

import dev.annals.internal.base.duckdb.DuckDbSession;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.kinds.ChoiceColumn;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartColumn;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoredPart;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Replaces a register's rows in the dictionary tables. */
public final class DictionaryWriter {
  private final DuckDbSession session;
  private final String register;

  public DictionaryWriter(DuckDbSession session, String register) {
    this.session = session;
    this.register = register;
  }

  public void clear() {
    clearAllBut(Set.of());
  }

  /**
   * Replaces all the register's rows but those of its parts. A table of choices that would get the
   * rows that it has is left alone.
   *
   * @param earlier the snapshot that the rows were last written with
   */
  public void write(
      RegisterDictionary dictionary,
      BuildSnapshot built,
      BuildSnapshot earlier,
      Map<String, String> measurements) {
    TableDigest digest = new TableDigest(session, new DictionarySchema(session), register);
    List<ChoiceKind<?>> same =
        ChoiceKinds.ALL.stream().filter(kind -> built.hasSameRows(kind, earlier)).toList();
    List<ChoiceKind<?>> kept = !same.isEmpty() && digest.holds() ? same : List.of();
    clearAllBut(
        Stream.concat(Stream.of("parts", "sources"), kept.stream().map(ChoiceKind::table))
            .collect(toSet()));
    writeVariables(dictionary);
    ChoiceKinds.ALL.stream()
        .filter(kind -> !kept.contains(kind))
        .forEach(kind -> append(kind, dictionary));
    append("measurements", measurements.entrySet(), m -> row(register, m.getKey(), m.getValue()));
    append("built", List.of(built), b -> row(register, b.json()));
    digest.record();
  }

  /** Replaces the rows of the register's parts and sources. */
  public void writeParts(List<StoredPart> parts, MovedSources relocations) throws IOException {
    DescribedParts.clear(session, register);
    List<@Nullable Object[]> partRows = new ArrayList<>();
    List<@Nullable Object[]> sourceRows = new ArrayList<>();
    for (StoredPart part : parts) {
      PartProvenance provenance = part.provenance();
      Integer year = part.key().year();
      List<Long> stamp = StoredPart.stamp(part.file());
      String policy = Phrases.spelled(provenance.duplicates());
      partRows.add(
          row(
              register,
              year,
              part.file().toString(),
              provenance.id(),
              provenance.rows(),
              stamp.get(0),
              stamp.get(1),
              policy,
              PartProvenance.json(provenance)));
      for (PartProvenance.SourceEntry share : provenance.sources()) {
        SourceRecord origin = relocations.current(share.origin());
        sourceRows.add(
            row(
                register,
                new HeldSource.Share(part, share).home().year(),
                share.sourceFile(),
                origin.location().path(),
                origin.period(),
                origin.bytes(),
                origin.rows(),
                share.kept(),
                PartProvenance.json(origin.options())));
      }
    }
    session.append(DictionarySchema.NAME, "parts", partRows);
    session.append(DictionarySchema.NAME, "sources", sourceRows);
  }

  private void clearAllBut(Set<String> kept) {
    for (String table : DictionarySchema.registerTables()) {
      if (!kept.contains(table)) {
        session.execute(
            "delete from {0} where register = {1}",
            DSL.name(DictionarySchema.NAME, table), inline(register));
      }
    }
  }

  private void writeVariables(RegisterDictionary dictionary) {
    AtomicInteger position = new AtomicInteger();
    append(
        "variables",
        dictionary.variables(),
        v ->
            row(
                register,
                (double) position.incrementAndGet(),
                v.uniname(),
                v.uniclass().text(),
                v.isChosen(),
                v.proposed().text(),
                v.classMode(),
                v.uniqueClasses(),
                v.coverage(),
                v.label(),
                v.sourceLabel(),
                v.uniname()));
    Map<Choices.Place, PartColumn> present = new HashMap<>();
    for (Part part : dictionary.parts()) {
      part.columns().forEach(c -> present.put(Choices.Place.of(part.year(), c.name()), c));
    }
    append(
        "columns",
        dictionary.choices().columns(),
        known -> column(known, present.get(known.place())));
  }

  /** Returns the table row of a column, which is null if no part has it any longer. */
  private @Nullable Object[] column(Choices.KnownColumn known, @Nullable PartColumn column) {
    return row(
        register,
        known.year(),
        known.name(),
        known.uniname(),
        column == null ? null : column.uniclass().text(),
        column == null ? null : column.type().name(),
        column == null ? null : column.label(),
        known.uniname());
  }

  private <T> void append(ChoiceKind<T> kind, RegisterDictionary dictionary) {
    AtomicInteger position = new AtomicInteger();
    List<ChoiceColumn<T>> columns = kind.columns();
    append(
        kind.table(),
        kind.inForce(dictionary),
        choice -> {
          List<@Nullable Object> cells = new ArrayList<>(List.of(register));
          if (kind.isOrdered()) {
            cells.add((double) position.incrementAndGet());
          }
          columns.forEach(column -> cells.add(column.cell().apply(choice)));
          return cells.toArray();
        });
  }

  private <T> void append(String table, Collection<T> items, Function<T, @Nullable Object[]> row) {
    if (!items.isEmpty()) {
      session.append(DictionarySchema.NAME, table, items.stream().map(row).toList());
    }
  }

  private static @Nullable Object[] row(@Nullable Object... values) {
    return values;
  }
}
