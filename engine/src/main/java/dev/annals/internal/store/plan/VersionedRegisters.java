package dev.annals.internal.store.plan;

import static java.util.Objects.requireNonNull;

import dev.annals.internal.source.discover.FoundSource;
import dev.annals.internal.source.discover.SourceName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Puts {@code visits_v1} and {@code visits_v2} in one register, by leaving the version out of its
 * name.
 */
public record VersionedRegisters(VersionPattern pattern) {

  /**
   * Places a run's sources. A register that the store has under a version's name stays, unless this
   * run gives the pattern and there is another version to join.
   */
  public List<FoundSource> place(List<FoundSource> sources, Set<String> stored, boolean asked) {
    Map<String, Set<String>> joined = new HashMap<>();
    stored.forEach(
        register -> joined.computeIfAbsent(register, name -> new HashSet<>()).add(register));
    sources.forEach(
        source ->
            joined
                .computeIfAbsent(
                    register(source.register(), source.name()), name -> new HashSet<>())
                .add(source.register()));
    List<FoundSource> placed = new ArrayList<>();
    for (FoundSource source : sources) {
      String register = register(source.register(), source.name());
      boolean moves = asked && requireNonNull(joined.get(register)).size() > 1;
      boolean stays =
          register.equals(source.register()) || (stored.contains(source.register()) && !moves);
      placed.add(stays ? source : source.placed(source.placement().in(register).moving(moves)));
    }
    return placed;
  }

  /** The register that a stored source would have under the pattern. */
  public String register(NamedSource source) {
    return register(source.key().register(), SourceName.of(source.path(), null));
  }

  /** A register that the user chose, in place of the name's own, is left alone. */
  private String register(String present, SourceName name) {
    String text = pattern.pattern().matcher(name.text()).replaceAll("");
    return text.isEmpty()
            || text.equals(name.text())
            || !name.placement().register().equals(present)
        ? present
        : new SourceName(name.file(), name.input(), text, name.stem(), name.ranges())
            .placement()
            .register();
  }
}
