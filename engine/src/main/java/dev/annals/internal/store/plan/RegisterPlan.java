package dev.annals.internal.store.plan;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.annals.Duplicates;
import dev.annals.internal.store.files.HeldSource;
import dev.annals.internal.store.files.MovedSources;
import dev.annals.internal.store.files.PartKey;
import dev.annals.internal.store.files.PartProvenance;
import dev.annals.internal.store.files.SourceRecord;
import dev.annals.internal.store.files.StoredPart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What happens to a register whose sources may be divided among years or superseded. Rows move
 * between its parts, so they are planned and written together.
 */
public final class RegisterPlan {
  /**
   * A source, or one year's share of it, on its way to a part.
   *
   * @param source the whole source
   * @param home the part in which its rows count, unless it is superseded
   * @param from the part that has it now, if any does
   */
  public record Share(
      NamedSource source, PartKey home, SourceRecord origin, @Nullable PartKey from) {}

  /** What one part is to hold. Each record says whether its source is superseded. */
  public record Target(
      PartKey key,
      @Nullable StoredPart existing,
      Duplicates duplicates,
      List<SourceRecord> sources) {}

  /**
   * Where all shares go.
   *
   * @param changed the parts that must be written
   * @param emptied the parts that go
   */
  public record Arrangement(
      List<Target> changed, List<PartKey> emptied, SourceSuccession succession) {}

  private final String register;
  private final List<PartPlan> plans;
  private final DeliveryRules rules;
  private final Map<PartKey, StoredPart> parts = new TreeMap<>();
  private final List<HeldSource> held = new ArrayList<>();
  private final Map<PartKey, Duplicates> askedPolicies = new HashMap<>();
  private final Map<PartKey, Duplicates> policies = new HashMap<>();
  private final Set<PartKey> rejoined = new HashSet<>();

  /**
   * Plans one register.
   *
   * @param ofRun the plans of this run, made for {@link PartInventory#asNamed}, or else those of a
   *     removal
   */
  public RegisterPlan(
      String register,
      List<StoredPart> stored,
      List<PartPlan> ofRun,
      DeliveryRules rules,
      Optional<Duplicates> asked) {
    this.register = register;
    this.plans = ofRun.stream().filter(plan -> plan.key().register().equals(register)).toList();
    this.rules = rules;
    stored.forEach(part -> parts.put(part.key(), part));
    Set<String> removed = plans.stream().flatMap(plan -> plan.removed().stream()).collect(toSet());
    for (HeldSource source : HeldSource.of(stored)) {
      List<HeldSource.Share> left =
          source.shares().stream()
              .filter(share -> !removed.contains(share.entry().origin().id()))
              .toList();
      if (!left.isEmpty() && !removed.contains(source.origin().id())) {
        held.add(HeldSource.ofShares(left));
      }
    }
    held.stream()
        .sorted(comparing(source -> source.origin().added()))
        .forEach(source -> policies.put(source.key(), source.duplicates()));
    for (PartPlan plan : plans) {
      StoredPart named = plan.existing();
      if (plan.duplicates()
          != (named == null ? Duplicates.ACROSS_FILES : named.provenance().duplicates())) {
        askedPolicies.put(plan.key(), plan.duplicates());
      }
    }
    asked.ifPresent(policy -> plans.forEach(plan -> askedPolicies.put(plan.key(), policy)));
    policies.putAll(askedPolicies);
  }

  /** Has a part written again even if it keeps its sources. */
  public void rejoin(PartKey part) {
    rejoined.add(part);
  }

  public String register() {
    return register;
  }

  /** The sources that the store has, less those that are taken out. */
  public List<HeldSource> held() {
    return held;
  }

  /** The sources of this run, also those that are unchanged. */
  public List<SourcePlan> given() {
    return plans.stream().flatMap(plan -> plan.sources().stream()).toList();
  }

  /** The column that the register's sources are to be divided by: empty text for none. */
  public Optional<String> yearColumn() {
    return rules.yearColumn(register);
  }

  /** The succession as the names alone give it, before any source is read. */
  public SourceSuccession foreseen() {
    Set<PartKey> divided =
        held.stream()
            .filter(source -> source.dividedBy().isPresent())
            .map(HeldSource::key)
            .collect(toSet());
    return new SourceSuccession(
        NamedSource.after(held, plans),
        rules,
        key -> divided.contains(key) && policies.get(key) == Duplicates.LATEST);
  }

  /** The shares of a source that stays as it is. */
  public static List<Share> sharesOf(HeldSource source, MovedSources relocations) {
    NamedSource named = NamedSource.of(source.key(), relocations.current(source.origin()));
    return source.shares().stream()
        .map(
            share ->
                new Share(
                    named,
                    share.home(),
                    relocations.current(share.entry().origin()),
                    share.part().key()))
        .toList();
  }

  /** Gives each share a part. A superseded one whose own year has no rows lies in another. */
  public Arrangement arrange(List<Share> shares) {
    Set<PartKey> divided =
        shares.stream()
            .filter(share -> share.origin().division() != null)
            .map(share -> share.source().key())
            .collect(toSet());
    // A part sees only the deliveries that reach its year, so it cannot tell which came last.
    SourceSuccession succession =
        new SourceSuccession(
            shares.stream().map(Share::source).distinct().toList(),
            rules,
            key -> divided.contains(key) && policies.get(key) == Duplicates.LATEST);
    TreeMap<PartKey, List<Share>> byPart = new TreeMap<>();
    shares.stream()
        .filter(share -> succession.successor(share.source().id()).isEmpty())
        .forEach(
            share -> byPart.computeIfAbsent(share.home(), key -> new ArrayList<>()).add(share));
    for (Share share : shares) {
      if (succession.successor(share.source().id()).isPresent()) {
        PartKey host =
            Stream.of(share.home(), share.from())
                .filter(key -> key != null && byPart.containsKey(key))
                .findFirst()
                .orElse(byPart.lastKey());
        requireNonNull(byPart.get(host)).add(share);
      }
    }
    return new Arrangement(
        byPart.entrySet().stream()
            .map(part -> target(part.getKey(), part.getValue(), succession))
            .filter(this::differs)
            .toList(),
        parts.keySet().stream().filter(key -> !byPart.containsKey(key)).toList(),
        succession);
  }

  private Target target(PartKey key, List<Share> shares, SourceSuccession succession) {
    StoredPart existing = parts.get(key);
    List<Share> atHome = shares.stream().filter(share -> share.home().equals(key)).toList();
    Duplicates policy =
        policyOf(atHome, askedPolicies)
            .or(() -> Optional.ofNullable(existing).map(part -> part.provenance().duplicates()))
            .or(() -> policyOf(atHome, policies))
            .orElse(Duplicates.ACROSS_FILES);
    List<SourceRecord> sources = new ArrayList<>();
    for (Share share : shares) {
      Duplicates own =
          policies.getOrDefault(
              share.source().key(), share.home().equals(key) ? policy : Duplicates.ACROSS_FILES);
      sources.add(
          share
              .origin()
              .supersededAs(
                  succession
                      .successor(share.source().id())
                      .map(
                          later ->
                              new SourceRecord.Superseded(share.home().year(), later.id(), own))
                      .orElse(null)));
    }
    return new Target(key, existing, policy, sources);
  }

  private static Optional<Duplicates> policyOf(
      List<Share> shares, Map<PartKey, Duplicates> byNamedPart) {
    return shares.stream()
        .map(share -> byNamedPart.get(share.source().key()))
        .filter(Objects::nonNull)
        .findFirst();
  }

  private boolean differs(Target target) {
    StoredPart existing = target.existing();
    return existing == null
        || rejoined.contains(target.key())
        || existing.provenance().duplicates() != target.duplicates()
        || !standing(target.sources().stream())
            .equals(
                standing(
                    existing.provenance().sources().stream()
                        .map(PartProvenance.SourceEntry::origin)));
  }

  private static Map<String, Optional<SourceRecord.Superseded>> standing(
      Stream<SourceRecord> sources) {
    return sources.collect(
        toMap(SourceRecord::id, source -> Optional.ofNullable(source.superseded())));
  }
}
