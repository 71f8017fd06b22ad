package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.source.discover.PathNaming;
import dev.annals.internal.sql.dictionary.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the files of an export by years go. */
sealed interface ExportLayout {
  Path folder();

  /** The path of a year's file within the folder. Pieces count from 0. */
  String name(@Nullable Integer year, int piece);

  /** The files and folders that writing these years replaces. */
  List<Path> earlier(List<@Nullable Integer> years, SummaryBuilder summary) throws IOException;

  private static void warnOfKept(List<Path> all, List<Path> replaced, SummaryBuilder summary) {
    List<String> kept =
        all.stream()
            .filter(file -> !replaced.contains(file))
            .map(file -> file.getFileName().toString())
            .toList();
    if (!kept.isEmpty()) {
      summary.tell(
          warning(
              "earlier-export",
              "these other years stay as they are, from an earlier export: ",
              Phrases.some(kept)));
    }
  }

  /**
   * Hive's layout: {@code year=2018/part-0.parquet}.
   *
   * @param wanted the years that the export was asked for, whose folders alone it replaces
   */
  record YearFolders(Path folder, String extension, YearFilter wanted) implements ExportLayout {

    @Override
    public String name(@Nullable Integer year, int piece) {
      return Part.YEAR
          + "="
          + Objects.toString(year, "__HIVE_DEFAULT_PARTITION__")
          + "/part-"
          + piece
          + extension;
    }

    @Override
    public List<Path> earlier(List<@Nullable Integer> years, SummaryBuilder summary)
        throws IOException {
      List<Path> all = entries(folder, Pattern.compile(Part.YEAR + "=.*"));
      List<Path> replaced = all.stream().filter(entry -> wanted.contains(year(entry))).toList();
      warnOfKept(all, replaced, summary);
      return replaced;
    }

    private static @Nullable Integer year(Path entry) {
      String year = entry.getFileName().toString().substring(Part.YEAR.length() + 1);
      return year.matches("\\d{1,4}") ? Integer.valueOf(year) : null;
    }
  }

  /**
   * {@code bef_2018_part001.csv}: the names give a build the register and the year, and differ, so
   * that no piece is taken for a second delivery. Only a folder can say that rows have no year.
   */
  record Pieces(Path folder, String stem, String extension) implements ExportLayout {

    /** Drops any year from the file's name, since a build would take it for that of every piece. */
    static Pieces beside(Path file, String extension) {
      Path absolute = file.toAbsolutePath();
      Path folder = Objects.requireNonNull(absolute.getParent());
      String stem = PathNaming.stem(file);
      for (String register = register(folder, stem);
          !register.equalsIgnoreCase(stem);
          register = register(folder, stem)) {
        stem = register;
      }
      return new Pieces(folder, stem, extension);
    }

    private static String register(Path folder, String stem) {
      String register = PathNaming.DEFAULT.place(folder.resolve(stem + ".csv"), null).register();
      return stem.toLowerCase(Locale.ROOT).contains(register) ? register : "register";
    }

    @Override
    public String name(@Nullable Integer year, int piece) {
      return year == null
          ? stem + "/" + undated().name(null, piece)
          : String.format(Locale.ROOT, "%s_%d_part%03d%s", stem, year, piece + 1, extension);
    }

    @Override
    public List<Path> earlier(List<@Nullable Integer> years, SummaryBuilder summary)
        throws IOException {
      List<Path> replaced = new ArrayList<>();
      for (Integer year : years) {
        replaced.addAll(
            year == null
                ? entries(
                    Objects.requireNonNull(folder.resolve(name(null, 0)).getParent()),
                    Pattern.compile("part-\\d+" + Pattern.quote(extension)))
                : ofYears(year.toString()));
      }
      warnOfKept(ofYears("\\d+"), replaced, summary);
      return replaced;
    }

    private YearFolders undated() {
      return new YearFolders(folder.resolve(stem), extension, YearFilter.ALL);
    }

    private List<Path> ofYears(String years) throws IOException {
      return entries(
          folder,
          Pattern.compile(
              Pattern.quote(stem) + "_" + years + "_part\\d+" + Pattern.quote(extension)));
    }
  }

  static List<Path> entries(Path folder, Pattern name) throws IOException {
    try (Stream<Path> all = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
      return all.filter(entry -> name.matcher(entry.getFileName().toString()).matches())
          .sorted()
          .toList();
    }
  }
}
