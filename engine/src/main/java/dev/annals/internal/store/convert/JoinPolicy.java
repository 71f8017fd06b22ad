package dev.annals.internal.store.convert;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.Duplicates;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.StoredPart;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the deliveries of one part are joined.
 *
 * @param rowKey for corrections, the names that each variable of the key may have in a source, the
 *     likeliest first. Empty if the register has no key.
 */
record JoinPolicy(PartKey key, Duplicates duplicates, List<List<String>> rowKey) {

  /** The policy that the part was written with. */
  static JoinPolicy of(StoredPart part) {
    return of(part.key(), part.provenance().duplicates(), part, DeclaredKeys.NONE);
  }

  /** Corrections go by the declared key, or else by the key that the part last had. */
  static JoinPolicy of(
      PartKey key, Duplicates duplicates, @Nullable StoredPart existing, DeclaredKeys keys) {
    List<List<String>> declared =
        duplicates == Duplicates.CORRECTIONS ? keys.columns(key) : List.of();
    List<String> former = existing == null ? null : existing.provenance().key();
    return new JoinPolicy(
        key,
        duplicates,
        declared.isEmpty() && former != null ? former.stream().map(List::of).toList() : declared);
  }

  /** Whether the part's corrections went by another key than the one that is declared now. */
  static boolean hasFormerKey(StoredPart part, DeclaredKeys keys) {
    List<String> used = part.provenance().key();
    List<List<String>> declared = used == null ? List.of() : keys.columns(part.key());
    return used != null
        && !declared.isEmpty()
        && (declared.size() != used.size()
            || !used.stream()
                .allMatch(
                    column ->
                        declared.stream()
                            .flatMap(List::stream)
                            .anyMatch(name -> fold(name).equals(fold(column)))));
  }
}
