package dev.annals;

import java.util.List;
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
}
