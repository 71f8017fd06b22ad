package dev.annals.internal.source.read.r;

import java.util.List;
import java.util.Map;

/**
 * An object of an R file.
 *
 * @param elements those of an atomic vector
 * @param items those of a list. It is empty if the list has no names, or is too large to be a
 *     table.
 */
record RObject(
    RType type,
    long length,
    RElements elements,
    List<RObject> items,
    Map<String, RObject> attributes) {
  static final RElements NO_ELEMENTS = (in, first) -> new RElements.ElementCursor() {};
  static final RObject OTHER = atomic(RType.OTHER, 0, NO_ELEMENTS);

  static RObject atomic(RType type, long length, RElements elements) {
    return new RObject(type, length, elements, List.of(), Map.of());
  }

  RObject with(Map<String, RObject> newAttributes) {
    return new RObject(type, length, elements, items, newAttributes);
  }

  /** Returns an attribute, or {@link #OTHER} if there is none. */
  RObject attribute(String name) {
    return attributes.getOrDefault(name, OTHER);
  }

  /** Whether this is a list whose items are at hand. */
  boolean hasItems() {
    return type == RType.LIST && items.size() == length;
  }
}
