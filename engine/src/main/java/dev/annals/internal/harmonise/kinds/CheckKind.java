package dev.annals.internal.harmonise.kinds;

import java.util.List;
import java.util.stream.Stream;

/** A kind of choice that {@code annals check} reads, and that leaves the views as they are. */
abstract class CheckKind<T> extends ChoiceKind<T> {
  CheckKind(Class<T> type, String table) {
    super(type, table, table);
  }

  /** Whether two choices cannot both be in force, as two rules of one name cannot. */
  abstract boolean areRivals(T one, T other);

  /** Applies to the stored choices only what was edited in the sheet since its export. */
  @Override
  public List<T> imported(SheetEdit<T> edit) {
    List<T> stored = edit.scope().follow(this, edit.current().choices().all(type()));
    List<T> added = without(edit.written(), edit.exported());
    Stream<T> kept =
        without(stored, without(edit.exported(), edit.written())).stream()
            .filter(old -> added.stream().noneMatch(row -> areRivals(old, row)));
    return Stream.concat(kept, added.stream()).toList();
  }
}
