package dev.annals.internal.source.discover;

import static dev.annals.internal.base.message.UserNotice.note;
import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.source.discover.PlacingMemory.REGISTER;
import static dev.annals.internal.source.discover.PlacingMemory.SPLIT;
import static dev.annals.internal.source.discover.PlacingMemory.WAVES;
import static dev.annals.internal.source.discover.PlacingMemory.YEAR_PATTERN;
import static java.util.Objects.requireNonNull;

import dev.annals.BuildOptions;
import dev.annals.PlacingOptions;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Places the sources of a run by the options, by what the store remembers, and by what their names
 * show together.
 */
final class SourcePlacer {
  private final BuildOptions options;
  private final PlacingOptions given;
  private final PlacingMemory memory;
  private final SummaryBuilder summary;
  private final Map<String, String> waves = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> registersWithWaves = new HashSet<>();

  /** The options that have placed a source, as they are written: {@code --split lpr}. */
  private final Set<String> used = new HashSet<>();

  /** The remembered ones among them that have placed a source which is new to the store. */
  private final Set<String> recalled = new LinkedHashSet<>();

  SourcePlacer(BuildOptions options, PlacingMemory memory, SummaryBuilder summary) {
    this.options = options;
    this.given = options.placing();
    this.memory = memory;
    this.summary = summary;
    given
        .waves()
        .forEach(
            (token, year) -> {
              memory.drop(WAVES, token);
              memory.learn(WAVES, token, year.toString());
            });
    given.splits().forEach(register -> memory.learn(SPLIT, register, ""));
    given.registers().forEach((named, instead) -> memory.learn(REGISTER, named, instead));
    waves.putAll(memory.rules().of(WAVES));
  }

  List<FoundSource> place(List<FoundSource> found) {
    List<FoundSource> sources = ShortRanges.settledFor(found);
    Map<FoundSource, SourcePlacement> places = new HashMap<>();
    for (FoundSource source : sources) {
      byWave(source).or(() -> byPattern(source)).ifPresent(place -> places.put(source, place));
    }
    List<FoundSource> others = sources.stream().filter(one -> !places.containsKey(one)).toList();
    places.putAll(new PathDateChooser(given.pathDates(), memory).choose(others, summary));
    List<FoundSource> placed = new ArrayList<>();
    for (FoundSource source : sources) {
      SourcePlacement place = places.getOrDefault(source, source.name().placement());
      place = inItsRegister(source, inWaveWithoutToken(source, place));
      placed.add(source.placed(place.moving(source.placement().moves())));
    }
    tell(others);
    return placed;
  }

  /** A wave never overrules a year in the file's own name. */
  private Optional<SourcePlacement> byWave(FoundSource source) {
    Optional<Integer> own = YearInName.of(source.name().text()).map(YearInName::year);
    // The waves of one register come before those of all, whose scope is empty.
    Map<String, List<String>> byScope = new TreeMap<>(Comparator.reverseOrder());
    waves.keySet().stream()
        .filter(wave -> !wave.equalsIgnoreCase(WaveToken.NONE))
        .filter(wave -> own.isEmpty() || own.get() == yearOf(wave))
        .forEach(
            wave ->
                byScope
                    .computeIfAbsent(
                        wave.substring(0, wave.indexOf(':') + 1).toLowerCase(Locale.ROOT),
                        scope -> new ArrayList<>())
                    .add(WaveToken.withoutRegister(wave)));
    for (Map.Entry<String, List<String>> scope : byScope.entrySet()) {
      WaveToken token = WaveToken.find(source.name(), scope.getValue()).orElse(null);
      if (token != null
          && (scope.getKey().isEmpty()
              || scope.getKey().equals(token.placement().register() + ":"))) {
        registersWithWaves.add(token.placement().register());
        return Optional.of(inWave(source, token.placement(), scope.getKey() + token.text()));
      }
    }
    return Optional.empty();
  }

  private SourcePlacement inWaveWithoutToken(FoundSource source, SourcePlacement place) {
    return place.year() == null
            && waves.containsKey(WaveToken.NONE)
            && registersWithWaves.contains(place.register())
        ? inWave(source, place, WaveToken.NONE)
        : place;
  }

  private SourcePlacement inWave(FoundSource source, SourcePlacement place, String token) {
    boolean asked = given.waves().keySet().stream().anyMatch(token::equalsIgnoreCase);
    use("--waves " + token + "=" + yearOf(token), asked, source);
    return place
        .at(yearOf(token), token.equals(WaveToken.NONE) ? null : WaveToken.withoutRegister(token))
        .moving(asked);
  }

  private int yearOf(String token) {
    return Integer.parseInt(requireNonNull(waves.get(token)));
  }

  /**
   * A pattern is remembered for the registers in which it found a year, and is later tried only on
   * names that have none.
   */
  private Optional<SourcePlacement> byPattern(FoundSource source) {
    boolean isUndated = source.name().placement().year() == null;
    if (options.yearPattern().isPresent()) {
      Pattern pattern = options.yearPattern().get();
      SourcePlacement place = new PathNaming(null, pattern).place(source.name());
      if (place.year() != null && options.register().isEmpty()) {
        memory.learn(YEAR_PATTERN, place.register(), withFlags(pattern));
      }
      return Optional.of(
          place.moving(isUndated && place.year() != null && options.register().isEmpty()));
    }
    for (Map.Entry<String, String> rule : memory.rules().of(YEAR_PATTERN).entrySet()) {
      SourcePlacement place =
          new PathNaming(null, Pattern.compile(rule.getValue())).place(source.name());
      if (place.year() != null && place.register().equals(rule.getKey()) && isUndated) {
        use("--year-pattern " + rule.getValue(), false, source);
        return Optional.of(place);
      }
    }
    return Optional.empty();
  }

  private static String withFlags(Pattern pattern) {
    boolean ignoresCase = (pattern.flags() & Pattern.CASE_INSENSITIVE) != 0;
    return (ignoresCase && !pattern.pattern().startsWith("(?i") ? "(?i)" : "") + pattern.pattern();
  }

  private SourcePlacement inItsRegister(FoundSource source, SourcePlacement named) {
    String type = source.isFixedWidth() && source.sheet() != null ? "_" + source.sheet() : "";
    if (options.register().isPresent()) {
      boolean isOnlyType =
          source
              .askedSheet(options.reading())
              .filter(sheet -> !sheet.matches("(?i)all|\\*"))
              .isPresent();
      return named.in(options.register().get().toLowerCase(Locale.ROOT) + (isOnlyType ? "" : type));
    }
    SourcePlacement place = named.in(named.register() + type);
    if (memory.rules().of(SPLIT).containsKey(place.register())
        && !place.splitRegister().equals(place.register())) {
      boolean asked = given.splits().contains(place.register());
      use("--split " + place.register(), asked, source);
      place = place.in(place.splitRegister()).moving(asked);
    }
    String instead = memory.rules().of(REGISTER).get(place.register());
    if (instead != null) {
      boolean asked = given.registers().containsKey(place.register());
      use("--register " + place.register() + "=" + instead, asked, source);
      place = place.in(instead).moving(asked);
    }
    return place;
  }

  private void use(String option, boolean asked, FoundSource source) {
    used.add(option);
    if (!asked && !memory.has(source.location())) {
      recalled.add(option);
    }
  }

  private void tell(List<FoundSource> placedByName) {
    List<String> idle = new ArrayList<>();
    given.waves().forEach((token, year) -> idle.add("--waves " + token + "=" + year));
    given.splits().forEach(register -> idle.add("--split " + register));
    given.registers().forEach((named, instead) -> idle.add("--register " + named + "=" + instead));
    idle.removeIf(option -> used.stream().anyMatch(option::equalsIgnoreCase));
    if (!idle.isEmpty()) {
      summary.tell(
          warning(
              "idle-option",
              "no source of this run is placed by ",
              Phrases.some(idle),
              ". The store remembers it for later files"));
    }
    if (!recalled.isEmpty() && options.plan().isEmpty()) {
      summary.tell(
          note(
              "placed-as-before",
              "new sources were placed as the store was told before: ",
              Phrases.some(recalled)));
    }
    List<String> ambiguous =
        placedByName.stream()
            .filter(source -> YearInName.isAmbiguous(source.name().text()))
            .map(source -> source.path().toString())
            .toList();
    if (!ambiguous.isEmpty()) {
      summary.tell(
          warning(
              "ambiguous-year",
              "These names hold more than one year, and the first was taken; --year-pattern chooses"
                  + " another: "
                  + Phrases.some(ambiguous)));
    }
  }
}
