package dev.annals.internal.store.convert;

import dev.annals.internal.store.files.PartKey;
import java.util.List;

/** The keys that the dictionaries declare, which the layers above hand down. */
@FunctionalInterface
public interface DeclaredKeys {
  DeclaredKeys NONE = part -> List.of();

  /**
   * For each variable of the register's key, the names that its column may have in the part, the
   * likeliest first. Empty if the register has no key.
   */
  List<List<String>> columns(PartKey part);
}
