package dev.annals.internal.store.plan;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.StoreLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Tells which sources are set aside or count again, and warns of versions that all count. */
public record SuccessionNotices(StoreLayout layout, String register, SummaryBuilder summary) {

  /** Tells how the succession differs from what the store had. */
  public void tell(SourceSuccession succession, List<HeldSource> before) {
    Set<String> wereAside =
        before.stream()
            .filter(HeldSource::isSuperseded)
            .map(source -> source.origin().id())
            .collect(toSet());
    succession.superseded().stream()
        .filter(one -> !wereAside.contains(one.earlier().id()))
        .collect(groupingBy(SourceSuccession.Succession::reason, TreeMap::new, Collectors.toList()))
        .forEach((reason, those) -> tellSetAside(reason, those, succession));
    List<String> back =
        succession.counting().stream()
            .filter(source -> wereAside.contains(source.id()))
            .map(NamedSource::fileName)
            .toList();
    if (!back.isEmpty()) {
      summary.tell(
          note("counts-again", "the rows of ", Phrases.some(back), " count again").about(register));
    }
  }

  /**
   * Warns of versions of one file that all count, if any of them is new.
   *
   * @param counting the sources of all registers, since a store has one pattern for versions
   * @return those that would count under the remedy, by the register that it would put them in
   */
  public static Map<String, List<NamedSource>> warnOfVersions(
      List<NamedSource> counting,
      Predicate<NamedSource> isNew,
      DeliveryRules rules,
      SummaryBuilder summary) {
    Optional<VersionPattern> remedy = VersionPattern.suggestedFor(counting, rules);
    List<List<NamedSource>> families =
        remedy.map(pattern -> pattern.families(counting)).orElse(List.of());
    List<String> named =
        families.stream()
            .filter(family -> family.stream().anyMatch(isNew))
            .map(family -> family.stream().map(NamedSource::fileName).collect(joining(" < ")))
            .toList();
    if (!named.isEmpty()) {
      summary.tell(
          warning(
                  "versions",
                  "these look like versions of one file, and the rows of each count: ",
                  Phrases.some(named),
                  ". Under --version-pattern only the highest of each counts")
              .withRemedy("--version-pattern", remedy.orElseThrow().pattern().pattern()));
    }
    Set<NamedSource> lower =
        families.stream()
            .flatMap(family -> family.subList(0, family.size() - 1).stream())
            .collect(toSet());
    Set<NamedSource> versions = families.stream().flatMap(List::stream).collect(toSet());
    Function<NamedSource, String> register =
        source ->
            versions.contains(source) && !named.isEmpty()
                ? new VersionedRegisters(remedy.orElseThrow()).register(source)
                : source.key().register();
    return counting.stream()
        .filter(source -> !lower.contains(source))
        .collect(groupingBy(register, TreeMap::new, Collectors.toList()));
  }

  private void tellSetAside(
      SourceSuccession.Reason reason,
      List<SourceSuccession.Succession> those,
      SourceSuccession succession) {
    List<String> wayBack = new ArrayList<>(List.of("build", "-o", layout.root().toString()));
    wayBack.addAll(
        switch (reason) {
          case VERSION -> List.of("--version-pattern", "");
          case DELIVERY -> List.of("--register", register, "--duplicates", "across-files");
          case CUMULATIVE -> List.of("--no-cumulative", register);
        });
    List<String> pairs =
        those.stream()
            .map(one -> pair(one.earlier(), succession.successor(one.earlier().id()).orElseThrow()))
            .toList();
    summary.tell(
        note(
                "set-aside",
                Phrases.some(pairs),
                ". The store keeps what is set aside. To have it count again, run ",
                ShellCommands.command(wayBack))
            .about(register));
    those.stream()
        .filter(one -> reason == SourceSuccession.Reason.CUMULATIVE && one.later().rows() > 0)
        .filter(
            one ->
                succession.rowsAt(succession.successor(one.earlier().id()).orElseThrow())
                    < one.earlier().rows() * 0.99)
        .reduce((first, last) -> last)
        .ifPresent(
            one ->
                summary.tell(
                    warning(
                            "newest-is-shorter",
                            one.later().fileName(),
                            " has fewer rows than ",
                            one.earlier().fileName(),
                            ", which it replaces, so it cannot hold all rows so far. If it does"
                                + " not, run ",
                            ShellCommands.command(wayBack))
                        .about(register)));
  }

  private static String pair(NamedSource earlier, NamedSource later) {
    return earlier.fileName().equals(later.fileName())
        ? earlier.path() + " is set aside for " + later.path()
        : earlier.fileName() + " is set aside for " + later.fileName();
  }
}
