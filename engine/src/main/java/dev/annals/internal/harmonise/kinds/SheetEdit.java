package dev.annals.internal.harmonise.kinds;

import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An imported sheet of one kind of choice. Its choices call variables by their new names.
 *
 * @param exported the sheet's choices when it was exported, for a kind that has a baseline
 * @param written the sheet's choices now
 */
public record SheetEdit<T>(
    RegisterDictionary current, Scope scope, List<T> exported, List<T> written) {
  /** What the workbook makes of the store's variables, and which of their years it knew of. */
  public interface Scope extends VariableMoves {
    List<@Nullable Integer> knownYears(String uniname);

    /** Returns the years in which the variable has a column that came after the export. */
    List<@Nullable Integer> laterYears(String uniname);
  }
}
