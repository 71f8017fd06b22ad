package dev.annals;

import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.io.ExcludePatterns;
import dev.annals.internal.base.io.RegisterNames;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How sources become a store. Immutable. */
public final class BuildOptions {
  private static final int MAX_DEFAULT_WORKERS = 8;

  private ReadOptions reading = ReadOptions.defaults();
  private @Nullable String register;
  private @Nullable Pattern yearPattern;
  private PlacingOptions placing = PlacingOptions.defaults();
  private List<String> excludes = List.of();
  private @Nullable Duplicates duplicates;
  private DeliveryOptions deliveries = DeliveryOptions.defaults();
  private int workers = Math.min(Runtime.getRuntime().availableProcessors(), MAX_DEFAULT_WORKERS);
  private long memory = MemoryBudget.usual().bytes();
  private @Nullable Path plan;
  private @Nullable Path recipe;
  private @Nullable Path dictionary;
  private @Nullable UninameCase uninames;
  private boolean overwrite;
  private boolean strict;
  private boolean dryRun;
  private Progress progress = (done, all) -> {};

  private BuildOptions() {}

  public static BuildOptions defaults() {
    return new BuildOptions();
  }

  public BuildOptions withReading(ReadOptions options) {
    return with(copy -> copy.reading = options);
  }

  /** The register of all the sources, in place of the one that their names give. */
  public BuildOptions withRegister(String name) {
    if (!RegisterNames.isValid(name)) {
      throw new IllegalArgumentException(
          "'" + name + "' cannot be the name of a register, since it must name a folder");
    }
    return with(copy -> copy.register = name);
  }

  /** Finds the year in a file's name, or else its folders: the first group, or the whole match. */
  public BuildOptions withYearPattern(Pattern pattern) {
    return with(copy -> copy.yearPattern = pattern);
  }

  /** Where sources belong, if their names alone do not say: waves, months and other registers. */
  public BuildOptions withPlacing(PlacingOptions options) {
    return with(copy -> copy.placing = options);
  }

  /**
   * Globs for the names, or the paths within an input folder, of files and folders to pass over.
   */
  public BuildOptions withExcludes(List<String> globs) {
    ExcludePatterns.check(globs);
    return with(copy -> copy.excludes = List.copyOf(globs));
  }

  /**
   * The policy for the parts that this run's sources belong to. With no inputs it is for all the
   * parts of the store, or of {@link #withRegister}. Each part remembers its own.
   */
  public BuildOptions withDuplicates(Duplicates policy) {
    return with(copy -> copy.duplicates = policy);
  }

  /** Which rows count, and in which year: a column of years, cumulative files and versions. */
  public BuildOptions withDeliveries(DeliveryOptions options) {
    return with(copy -> copy.deliveries = options);
  }

  /**
   * The most memory that the process should use. It sets DuckDB's share and the number of threads,
   * and counts on 300 MB for the JVM. The default is that of {@link Annals#limitMemory}.
   */
  public BuildOptions withMemory(long bytes) {
    MemoryBudget budget = new MemoryBudget(bytes);
    return with(copy -> copy.memory = budget.bytes());
  }

  /**
   * A table with the columns {@code source}, {@code register} and {@code year}, and perhaps {@code
   * period} and {@code sheet}, which takes the place of the inputs.
   */
  public BuildOptions withPlan(Path table) {
    return with(copy -> copy.plan = table);
  }

  /**
   * A recipe for a build to apply to its inputs, as {@link Annals#recipe(Path)} gives one. A
   * mistake in it is an {@link AnnalsException} that names its line, and changes nothing.
   */
  public BuildOptions withRecipe(Path toml) {
    return with(copy -> copy.recipe = toml);
  }

  /** How many sources are read at once. */
  public BuildOptions withWorkers(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("the number of workers must be at least 1");
    }
    return with(copy -> copy.workers = count);
  }

  /** A workbook that a build imports into the register whose sources it names. */
  public BuildOptions withDictionary(Path workbook) {
    return with(copy -> copy.dictionary = workbook);
  }

  /** Whether a file, table or view that Annals did not make may be replaced. */
  public BuildOptions withOverwrite(boolean allowed) {
    return with(copy -> copy.overwrite = allowed);
  }

  /** Sets the letter case of all the store's uninames, for this build and every later change. */
  public BuildOptions withUninames(UninameCase letterCase) {
    return with(copy -> copy.uninames = letterCase);
  }

  /** Whether an invalid cell counts as a failure of the build. */
  public BuildOptions withStrict(boolean failing) {
    return with(copy -> copy.strict = failing);
  }

  /** Whether to plan only: the summary says what would be read, and nothing is written. */
  public BuildOptions withDryRun(boolean planOnly) {
    return with(copy -> copy.dryRun = planOnly);
  }

  public BuildOptions withProgress(Progress listener) {
    return with(copy -> copy.progress = listener);
  }

  public ReadOptions reading() {
    return reading;
  }

  public Optional<String> register() {
    return Optional.ofNullable(register);
  }

  public Optional<Pattern> yearPattern() {
    return Optional.ofNullable(yearPattern);
  }

  public PlacingOptions placing() {
    return placing;
  }

  public List<String> excludes() {
    return excludes;
  }

  public Optional<Duplicates> duplicates() {
    return Optional.ofNullable(duplicates);
  }

  public DeliveryOptions deliveries() {
    return deliveries;
  }

  public int workers() {
    return workers;
  }

  public long memory() {
    return memory;
  }

  public Optional<Path> recipe() {
    return Optional.ofNullable(recipe);
  }

  public Optional<Path> plan() {
    return Optional.ofNullable(plan);
  }

  public Optional<Path> dictionary() {
    return Optional.ofNullable(dictionary);
  }

  public boolean overwrite() {
    return overwrite;
  }

  /** Empty where the store keeps its setting. */
  public Optional<UninameCase> uninames() {
    return Optional.ofNullable(uninames);
  }

  public boolean strict() {
    return strict;
  }

  public boolean dryRun() {
    return dryRun;
  }

  public Progress progress() {
    return progress;
  }

  private BuildOptions with(Consumer<BuildOptions> change) {
    BuildOptions copy = new BuildOptions();
    copy.reading = reading;
    copy.register = register;
    copy.yearPattern = yearPattern;
    copy.placing = placing;
    copy.excludes = excludes;
    copy.duplicates = duplicates;
    copy.deliveries = deliveries;
    copy.workers = workers;
    copy.dictionary = dictionary;
    copy.overwrite = overwrite;
    copy.strict = strict;
    copy.uninames = uninames;
    copy.dryRun = dryRun;
    copy.progress = progress;
    copy.memory = memory;
    copy.plan = plan;
    copy.recipe = recipe;
    change.accept(copy);
    return copy;
  }
}
