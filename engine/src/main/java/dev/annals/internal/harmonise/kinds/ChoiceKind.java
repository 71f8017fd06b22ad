package dev.annals.internal.harmonise.kinds;

import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableRenames;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The description of one kind of choice, such as the recodes. The kind's database table, backup,
 * sheet, checks and lines of change are all made from it. A new kind gives its columns, {@link
 * #read} and {@link #describe}, and is listed in {@link ChoiceKinds}.
 *
 * @param <T> a record, whose components' names are stored as JSON
 */
public abstract class ChoiceKind<T> {
  private final Class<T> type;
  private final String table;
  private final String sheet;

  ChoiceKind(Class<T> type, String table, String sheet) {
    this.type = type;
    this.table = table;
    this.sheet = sheet;
  }

  public final Class<T> type() {
    return type;
  }

  /** Returns the kind's plural, which names its database table and its list in JSON. */
  public final String table() {
    return table;
  }

  public final String sheet() {
    return sheet;
  }

  /** Returns the table's columns. The first names the choice or its variable. Add new ones last. */
  public abstract List<ChoiceColumn<T>> columns();

  /** Reads a choice, and adds what is wrong with its cells to the row's mistakes. */
  public abstract T read(ChoiceRow row);

  /** Returns a phrase such as "derivation age := year - BORN". */
  abstract MarkedText describe(T choice);

  /** Whether the choices' order matters. If so, the table has a column {@code position}. */
  public boolean isOrdered() {
    return false;
  }

  /**
   * Returns the choice after its variables are renamed or merged, or nothing if it lapses. Reading
   * a row calls this too, which is how a name that is no variable is found.
   */
  public Optional<T> follow(T choice, VariableMoves moves) {
    return Optional.of(choice);
  }

  /** Returns the choices after an edit that renames variables, where {@link #follow} cannot. */
  public List<T> adapted(EditTrial edit, VariableRenames renames) {
    return edit.after().choices().all(type);
  }

  /** As {@link #follow}, for a kind whose choices go along with single columns too. */
  List<T> followColumns(T choice, VariableMoves moves) {
    return follow(choice, moves).map(List::of).orElse(List.of());
  }

  /** Adds the mistakes that show without the data, such as two choices that contradict. */
  public void check(List<T> choices, ChoicePlaces places, MistakeList mistakes) {}

  /** Adds the mistakes that only the register's columns and cells show. */
  public void checkOnData(EditTrial edit, MistakeList mistakes) {}

  /** Returns where a choice was written, to begin the line of a mistake in it. */
  public String place(T choice, ChoicePlaces places) {
    return places.place(this, choice).orElse(table);
  }

  public MarkedText added(T choice) {
    return MarkedText.of("new ", describe(choice));
  }

  public MarkedText removed(T choice) {
    return MarkedText.of("removed ", describe(choice));
  }

  /** Returns the choices that the table shows: the user's, and any that the sources give. */
  public List<T> inForce(RegisterDictionary dictionary) {
    return dictionary.choices().all(type);
  }

  /** Returns the rows of a table, for the user's choices and those that the sources gave. */
  public List<T> rowsOf(List<T> own, List<T> given) {
    return own;
  }

  /** Returns the user's choices among a table's rows, where the sources gave {@code given}. */
  public List<T> ownOf(List<T> rows, List<T> given) {
    return rows;
  }

  public List<ChoiceColumn<T>> sheetColumns() {
    return columns();
  }

  /** Returns the column whose cell stands for a whole row of the sheet in a mistake. */
  public String mainColumn() {
    return columns().get(columns().size() - 1).name();
  }

  /** Returns the rows of the sheet, which has none about variables that the register lacks. */
  public List<T> sheetRows(RegisterDictionary dictionary) {
    Set<String> present =
        Stream.concat(dictionary.variables().stream(), dictionary.shown().stream())
            .map(Variable::uniname)
            .collect(toSet());
    VariableMoves moves =
        name -> VariableMoves.Target.whole(name).filter(same -> present.contains(name));
    return moves.follow(this, inForce(dictionary));
  }

  /** Whether a row of the sheet holds a choice of this kind. Other rows are passed over. */
  public boolean isChoice(ChoiceRow row) {
    return columns().stream().anyMatch(column -> !row.text(column.name()).isEmpty());
  }

  /** Whether a hidden copy of the sheet records what was exported. */
  public boolean hasBaseline() {
    return true;
  }

  /** Returns the choices after an import: the sheet's, then those stored since the export. */
  public List<T> imported(SheetEdit<T> edit) {
    List<T> stored = edit.scope().follow(this, edit.current().choices().all(type));
    List<T> written = edit.written();
    if (written.equals(edit.exported()) && Collections.indexOfSubList(stored, written) >= 0) {
      return stored;
    }
    List<T> edited = without(written, edit.exported());
    List<T> later = without(without(stored, edit.exported()), edited);
    return Stream.concat(written.stream(), notReplaced(later, edited).stream()).toList();
  }

  /**
   * Returns those choices made since an export that the rows edited in its sheet leave in force.
   */
  List<T> notReplaced(List<T> later, List<T> edited) {
    return later;
  }

  /** Returns the choices less some, each of which removes one copy only in an ordered kind. */
  public final List<T> without(List<T> choices, List<T> some) {
    Collection<T> left = isOrdered() ? new ArrayList<>(choices) : new LinkedHashSet<>(choices);
    some.forEach(left::remove);
    return List.copyOf(left);
  }
}
