package dev.annals.internal.source.read;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ReadAsClass;
import dev.annals.internal.sql.dictionary.SourceCodes;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source.
 *
 * @param name as in the file, where it may be empty or repeated
 * @param value its value in a row of a slice
 * @param spelling how a text file wrote its values
 * @param intent the class to read it as, where its stored type does not say
 * @param holdsLetters whether Annals added it, for the special missing values of the column before
 * @param decodedAt the column of the source's decoder that holds its values, or {@link #COMPUTED}
 */
public record SourceColumn(
    String name,
    StoredType type,
    @Nullable String label,
    Field<?> value,
    @Nullable CellSpelling spelling,
    SourceCodes codes,
    @Nullable ReadAsClass intent,
    boolean holdsLetters,
    int decodedAt) {
  /** Only SQL gives the column's values. */
  public static final int COMPUTED = -1;

  public SourceColumn(String name, StoredType type, @Nullable String label, Field<?> value) {
    this(name, type, label, value, null, SourceCodes.NONE, null, false, COMPUTED);
  }

  /** A column that is stored as the source's decoder gives it. */
  public static SourceColumn decoded(String name, ColumnStorage storage, int at) {
    return new SourceColumn(name, storage.type(), null, storage.value(RowSlice.column(at)))
        .decodedAt(at);
  }

  /** The column that keeps the letters of another's special missing values. */
  public static SourceColumn ofLetters(String name, String of, int at) {
    return new SourceColumn(
        name,
        StoredType.VARCHAR,
        "Special missing value of " + of,
        RowSlice.column(at),
        null,
        SourceCodes.NONE,
        null,
        true,
        at);
  }

  public SourceColumn as(StoredType stored, Field<?> converted) {
    return new SourceColumn(
        name, stored, label, converted, spelling, codes, intent, holdsLetters, COMPUTED);
  }

  public SourceColumn decodedAt(int at) {
    return new SourceColumn(name, type, label, value, spelling, codes, intent, holdsLetters, at);
  }

  /** An empty label is none. */
  public SourceColumn labelled(String text) {
    return new SourceColumn(
        name,
        type,
        text.isEmpty() ? null : text,
        value,
        spelling,
        codes,
        intent,
        holdsLetters,
        decodedAt);
  }

  public SourceColumn intended(ReadAsClass meant) {
    return new SourceColumn(
        name, type, label, value, spelling, codes, meant, holdsLetters, decodedAt);
  }

  public SourceColumn spelled(@Nullable CellSpelling way) {
    return new SourceColumn(name, type, label, value, way, codes, intent, holdsLetters, decodedAt);
  }

  public SourceColumn coded(SourceCodes meanings) {
    return new SourceColumn(
        name, type, label, value, spelling, meanings, intent, holdsLetters, decodedAt);
  }

  /** The column's name in a message, given its place from 0. */
  public String called(int index) {
    return name.isBlank() ? "column " + (index + 1) : name;
  }

  /** The class that the column is read as. */
  public Uniclass uniclass() {
    return intent == null ? type.uniclass() : intent.uniclass();
  }
}
