package dev.annals.internal.harmonise.update;

import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.sql.defined.TableDefinition;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a command asks of the database. Whatever it asks, the update also describes the registers
 * whose parts have changed, and mends the views of a store that has moved.
 *
 * @param register the one register that an edit or a removal is about
 * @param defining gives the new definitions of tables from the stored ones
 */
public record UpdateRequest(
    Purpose purpose,
    @Nullable String register,
    @Nullable DictionaryEdit edit,
    @Nullable UnaryOperator<List<TableDefinition>> defining) {
  /** For a command that only reads: it applies no edit that waits in the dictionary tables. */
  public static final UpdateRequest MEND = new UpdateRequest(Purpose.MEND, null, null);

  /** Only the two kinds of build go on without a part that is missing. */
  public enum Purpose {
    /** Brings every register up to date. */
    BUILD,
    /** As a build, and makes the views again even where nothing seems to have changed. */
    REBUILD,
    EDIT,
    MEND
  }

  public UpdateRequest(Purpose purpose, @Nullable String register, @Nullable DictionaryEdit edit) {
    this(purpose, register, edit, null);
  }

  /** A change of the defined tables. */
  public static UpdateRequest defining(UnaryOperator<List<TableDefinition>> change) {
    return new UpdateRequest(Purpose.EDIT, null, null, change);
  }

  /** An edit of a register's dictionary, or with null a removal of its parts. */
  public static UpdateRequest of(String register, @Nullable DictionaryEdit edit) {
    return new UpdateRequest(Purpose.EDIT, register, edit);
  }

  boolean names(String other) {
    return isBuild() || other.equals(register);
  }

  boolean isBuild() {
    return purpose == Purpose.BUILD || purpose == Purpose.REBUILD;
  }
}
