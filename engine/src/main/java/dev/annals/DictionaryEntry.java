package dev.annals;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One variable of a register. Not for clients to implement. */
public interface DictionaryEntry {
  /** Its name in the register. */
  String uniname();

  /** Its class in the register. */
  String uniclass();

  /** The commonest class of its columns; ties are joined by {@code "; "}. */
  String classMode();

  /** The classes of its columns in order of appearance, joined by {@code "; "}. */
  String uniqueClasses();

  /** The percentage of parts that have it. */
  double coverage();

  @Nullable String label();

  /** The names of its columns in the parts, in order of appearance. */
  List<String> names();

  /**
   * Each label that its sources give it, oldest first, with its years such as {@code 2013-2015}.
   */
  Map<String, String> sourceLabels();
}
