package dev.annals;

import dev.annals.internal.base.duckdb.MemoryBudget;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.run.BuildRun;
import dev.annals.internal.run.DiffRun;
import dev.annals.internal.run.PerFileRun;
import dev.annals.internal.run.RegisterEdits;
import dev.annals.internal.run.SourceInspector;
import dev.annals.internal.run.StoreDefinitionEditor;
import dev.annals.internal.run.StoreDictionaryEditor;
import dev.annals.internal.run.StoreOpener;
import dev.annals.internal.source.discover.ProjectFolders;
import dev.annals.internal.source.discover.SourceFinder;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.store.files.StoreLayout;
import dev.annals.internal.use.query.NamedTablesCheck;
import dev.annals.internal.use.query.RegisterOpener;
import dev.annals.internal.use.recipe.StoreRecipe;
import dev.annals.internal.use.verify.StoreVerifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Turns yearly register files into year-partitioned Parquet and one harmonised table per register.
 *
 * <p>Inputs are files, or folders that are searched recursively. Whatever goes wrong with an input,
 * a store or a query is an {@link AnnalsException} or a {@link Summary.Failure}.
 */
public final class Annals {
  static {
    // jOOQ would otherwise print a banner and tips in the program that uses Annals.
    System.getProperties().putIfAbsent("org.jooq.no-logo", "true");
    System.getProperties().putIfAbsent("org.jooq.no-tips", "true");
  }

  private Annals() {}

  /** As {@link #build(List, Path, BuildOptions)}, with the default options. */
  public static Summary build(List<Path> inputs, Path store) {
    return build(inputs, store, BuildOptions.defaults());
  }

  /**
   * Adds the inputs to a store, and brings its dictionary and views up to date. With no inputs it
   * does only the latter. A source that fails does not stop the others: see {@link
   * Summary#failures()}.
   */
  public static Summary build(List<Path> inputs, Path store, BuildOptions options) {
    return BuildRun.build(inputs, store, options);
  }

  /** As {@link #build(List, Path, BuildOptions)}, but makes no database where there is none. */
  public static Summary convert(List<Path> inputs, Path outputDir, BuildOptions options) {
    return BuildRun.convert(inputs, outputDir, options);
  }

  /**
   * Writes each source to a file of its own in the folder, with its own columns, and makes no
   * store. The options that place sources in registers have no effect. A source that fails does not
   * stop the others, and {@link Summary#warnings()} names what the format could not hold.
   */
  public static Summary convertPerFile(
      List<Path> inputs, Path outputDir, OutputFormat format, BuildOptions options) {
    return PerFileRun.convert(inputs, outputDir, format, options);
  }

  /** As {@link #convertToParquet(List, Path)}, for one file or folder. */
  public static Path convertToParquet(Path input, Path outputDir) {
    return convertToParquet(List.of(input), outputDir);
  }

  /**
   * Converts the inputs with the default options. {@link #convert} takes options, and also reports
   * warnings and dropped duplicates.
   *
   * @return {@code outputDir}
   * @throws AnnalsException if any source failed, after the others were converted
   */
  public static Path convertToParquet(List<Path> inputs, Path outputDir) {
    SummaryBuilder.throwIfAny(convert(inputs, outputDir, BuildOptions.defaults()).failures());
    return outputDir;
  }

  /**
   * Opens a register's folder in a store, with its dictionary applied, a defined table such as
   * {@code store/cohort}, or any Parquet file or partitioned folder, harmonised in memory. Writes
   * nothing.
   */
  public static Register readRegister(Path path) {
    return RegisterOpener.read(path);
  }

  /** Opens the register of this name among the project's Parquet files. */
  public static Register readRegister(String name, String projectId) {
    return readRegister(ProjectFolders.register(name, projectId));
  }

  public static Register readRegister(String name, long projectId) {
    return readRegister(name, Long.toString(projectId));
  }

  /** Opens Parquet files as one register, with a workbook as its dictionary. Writes nothing. */
  public static Register readRegister(List<Path> parquetFiles, Path workbook) {
    return RegisterOpener.read(parquetFiles, workbook);
  }

  /** The dictionary of a store's register, to review and edit. */
  public static DictionaryEditor dictionary(Path store, String register) {
    return StoreDictionaryEditor.of(store, register);
  }

  /** The tables that a store defines over its registers, to list and change. */
  public static DefinitionEditor definitions(Path store) {
    return StoreDefinitionEditor.of(store);
  }

  /** Takes a register, or some of it, out of a store. {@link Summary#changes()} says what went. */
  public static Summary remove(Path store, String register, RemoveOptions options) {
    return RegisterEdits.remove(store, register, options);
  }

  /**
   * Compares each delivery of some years with the one before it, by the register's key. The years
   * are such as {@code 2021} or {@code 2018-2020}, or empty for all. A year that came once gives
   * nothing.
   */
  public static List<DeliveryDifference> diff(Path store, String register, String years) {
    return DiffRun.diff(store, register, years);
  }

  /**
   * Everything that was decided for a store, as TOML for {@link BuildOptions#withRecipe}. Its paths
   * lead from the deepest folder that holds all the sources.
   */
  public static String recipe(Path store) {
    return StoreRecipe.of(store, null);
  }

  /** As {@link #recipe(Path)}, with paths that lead from this folder. */
  public static String recipe(Path store, Path root) {
    return StoreRecipe.of(store, root);
  }

  /** Opens a store's database for reading, after mending its views if the store has moved. */
  public static Store openStore(Path store) {
    return StoreOpener.open(store);
  }

  /** The columns of one source. Writes nothing that lasts. */
  public static Inspection inspect(Path file, ReadOptions options) {
    return SourceInspector.inspect(file, options, false);
  }

  /** As {@link #inspect}, and reads every cell to say how each column came by its class. */
  public static Inspection explain(Path file, ReadOptions options) {
    return SourceInspector.inspect(file, options, true);
  }

  /**
   * Reads a store's sources again, and compares them with its Parquet. Of the options, only the
   * workers, the memory and the progress count.
   */
  public static Verification verify(Path store, BuildOptions options) {
    Verification found = StoreVerifier.verify(store, options);
    if (found.failures().isEmpty() && Files.exists(StoreLayout.at(store).database())) {
      // Only now are the views of a moved store mended, which would forget what its parts were.
      openStore(store).close();
    }
    return found;
  }

  /** Checks every register of a store, as {@link #check(Path, List, BuildOptions)} does. */
  public static CheckResult check(Path store) {
    return check(store, List.of(), BuildOptions.defaults());
  }

  public static CheckResult check(Path store, String register) {
    return check(store, List.of(register), BuildOptions.defaults());
  }

  /**
   * Compares each year and period of these registers, or with none of all, with its neighbours, and
   * runs their declared checks. A defined table is checked where it is named. Of the options, only
   * the memory and the progress count.
   */
  public static CheckResult check(Path store, List<String> registers, BuildOptions options) {
    return NamedTablesCheck.check(store, registers, options);
  }

  /**
   * Bounds the memory of every call that begins after this one, in all threads: queries, exports,
   * reports and edits too. It is also the default of {@link BuildOptions#withMemory}. Each open
   * store or register may use that much, and Java's heap is left to the caller.
   *
   * @param bytes at least 500 MB. The default is 500 MB a core, from 1 GB to a quarter of the
   *     machine's memory.
   */
  public static void limitMemory(long bytes) {
    new MemoryBudget(bytes).choose();
  }

  /** The kinds of file that Annals reads, as {@link SourceFile#kind()} names them. */
  public static List<String> kinds() {
    return FormatRegistry.kinds();
  }

  /** Every file in the folder that Annals can read, by register and year. */
  public static List<SourceFile> list(Path folder) {
    return List.copyOf(SourceFinder.listWithSheets(folder));
  }

  /** Every such file in the project's folders of raw data and of work. */
  public static List<SourceFile> list(String projectId) {
    return ProjectFolders.folders(projectId).stream()
        .flatMap(folder -> list(folder).stream())
        .toList();
  }

  /** The sas7bdat files in the folder. */
  public static List<Path> listSasRegisters(Path folder) {
    return paths(folder, "sas");
  }

  /** The sas7bdat files in {@code E:/rawdata/<projectId>}, or under {@code ANNALS_RAWDATA}. */
  public static List<Path> listSasRegisters(String projectId) {
    return listSasRegisters(ProjectFolders.rawdata(projectId));
  }

  public static List<Path> listSasRegisters(long projectId) {
    return listSasRegisters(Long.toString(projectId));
  }

  /** The Parquet files in the folder. */
  public static List<Path> listParquetRegisters(Path folder) {
    return paths(folder, "parquet");
  }

  /** The Parquet files in {@code E:/workdata/<projectId>}, or under {@code ANNALS_WORKDATA}. */
  public static List<Path> listParquetRegisters(String projectId) {
    return listParquetRegisters(ProjectFolders.workdata(projectId));
  }

  public static List<Path> listParquetRegisters(long projectId) {
    return listParquetRegisters(Long.toString(projectId));
  }

  private static List<Path> paths(Path folder, String kind) {
    return list(folder).stream()
        .filter(file -> file.kind().equals(kind))
        .map(SourceFile::path)
        .toList();
  }
}
