package dev.annals.internal.harmonise.workbook;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.harmonise.checks.WrittenAssignments;
import dev.annals.internal.sql.derive.Assignment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sheet of derivations. Those that were stored after the export stay, after the sheet's. */
final class DeriveSheet {
  static final List<String> HEAD = List.of(SheetNames.UNINAME, SheetNames.EXPRESSION);

  private DeriveSheet() {}

  static WrittenAssignments read(@Nullable SheetTable sheet, MistakeList mistakes) {
    WrittenAssignments written = new WrittenAssignments();
    if (sheet != null && sheet.require(HEAD, mistakes)) {
      for (int row : sheet.rows()) {
        String name = sheet.text(row, SheetNames.UNINAME);
        String expression = sheet.text(row, SheetNames.EXPRESSION);
        if (!name.isEmpty() || !expression.isEmpty()) {
          mistakes.required(sheet.place(row, SheetNames.UNINAME), "the uniname", name);
          written.add(new Assignment(name, expression), sheet.place(row, SheetNames.EXPRESSION));
        }
      }
    }
    return written;
  }

  /** The list after the import. A row that the user has written replaces later ones of its name. */
  static List<Assignment> merge(
      List<Assignment> stored, List<Assignment> exported, List<Assignment> sheet) {
    List<Assignment> edited = less(sheet, exported);
    if (edited.isEmpty()
        && sheet.equals(exported)
        && Collections.indexOfSubList(stored, sheet) >= 0) {
      return stored;
    }
    List<Assignment> later = less(less(stored, exported), edited);
    later.removeIf(one -> !one.isTemporary() && isAssigned(one, edited));
    if (later.stream().allMatch(Assignment::isTemporary)) {
      later.removeIf(one -> isAssigned(one, edited));
    }
    return Stream.concat(sheet.stream(), later.stream()).toList();
  }

  private static boolean isAssigned(Assignment one, List<Assignment> others) {
    return others.stream().anyMatch(other -> other.assigns(one.name()));
  }

  private static List<Assignment> less(List<Assignment> all, List<Assignment> some) {
    List<Assignment> left = new ArrayList<>(all);
    some.forEach(left::remove);
    return left;
  }
}
