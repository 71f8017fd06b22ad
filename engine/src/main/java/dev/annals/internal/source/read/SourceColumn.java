package dev.annals.internal.source.read;

import static dev.annals.internal.sql.SqlFragments.expr;

import dev.annals.internal.sql.classes.CellSpelling;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ReadAsClass;
import dev.annals.internal.sql.dictionary.SourceCodes;
import org.jooq.Condition;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source.
 *
 * @param name as in the file, where it may be empty or repeated
 * @param value its value in a row of a slice
 * @param spelling how a text file wrote its values
 */
public record SourceColumn(
    String name,
    StoredType type,
    @Nullable String label,
    Field<?> value,
    @Nullable CellSpelling spelling,
    SourceCodes codes,
    @Nullable ReadAsClass intent) {
  private static final String LETTERS = "Special missing value of ";

  public SourceColumn(String name, StoredType type, @Nullable String label, Field<?> value) {
    this(name, type, label, value, null, SourceCodes.NONE, null);
  }

  /** The column that keeps the letters of another's special missing values. */
  public static SourceColumn ofLetters(String name, String of, Field<?> value) {
    return new SourceColumn(name, StoredType.VARCHAR, LETTERS + of, value);
  }

  public static boolean holdsLetters(@Nullable String label) {
    return label != null && label.startsWith(LETTERS);
  }

  /** A value that fails where a cell holds something and has none. */
  public static Field<?> checked(Field<?> value, Condition isPresent) {
    return expr(
        "coalesce({0}, case when {1} then error('the file changed while it was read') end)",
        value, isPresent);
  }

  public SourceColumn as(StoredType stored, Field<?> converted) {
    return new SourceColumn(name, stored, label, converted, spelling, codes, intent);
  }

  public SourceColumn intended(ReadAsClass meant) {
    return new SourceColumn(name, type, label, value, spelling, codes, meant);
  }

  public SourceColumn spelled(@Nullable CellSpelling way) {
    return new SourceColumn(name, type, label, value, way, codes, intent);
  }

  public SourceColumn coded(SourceCodes meanings) {
    return new SourceColumn(name, type, label, value, spelling, meanings, intent);
  }

  /** What a message calls it, given its place from 0. */
  public String called(int index) {
    return name.isBlank() ? "column " + (index + 1) : name;
  }

  /** The class that it is read as. */
  public Uniclass uniclass() {
    return intent == null ? type.uniclass() : intent.uniclass();
  }
}
