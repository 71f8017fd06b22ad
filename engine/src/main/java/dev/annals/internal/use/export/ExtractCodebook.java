package dev.annals.internal.use.export;

import dev.annals.AnnalsException;
import dev.annals.ExportOptions;
import dev.annals.internal.base.io.OutputFile;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.workbook.XlsxWriter;
import dev.annals.internal.source.formats.FormatRegistry;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RecodedColumn;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import dev.annals.internal.sql.dictionary.YearSet;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A workbook that documents the variables of one extract, in the years that it has. */
final class ExtractCodebook {
  /**
   * A column of the extract.
   *
   * @param written the column as it is written, perhaps with labels in place of its codes
   * @param coded the column with its codes
   * @param origin where its values come from
   */
  record Entry(ExportColumn written, ExportColumn coded, Origin origin) {}

  /**
   * Where a column's values come from.
   *
   * @param variable null for a column that Annals adds, such as the year
   * @param years the years in which the extract has rows
   * @param defined null unless the extract is of a defined table
   */
  record Origin(
      String register,
      @Nullable Variable variable,
      List<@Nullable Integer> years,
      @Nullable DefinedOrigin defined) {

    /** Says what the column passes on, in the same way for a register and a defined table. */
    DefinedOrigin.PassedColumn passed() {
      if (variable == null) {
        return new DefinedOrigin.PassedColumn("", "", true);
      }
      return defined == null
          ? new DefinedOrigin.PassedColumn(
              register + "." + variable.uniname(),
              Objects.requireNonNullElse(variable.definition(), ""),
              true)
          : Objects.requireNonNull(defined.columns().get(variable.uniname()));
    }

    String registerOf(Part part) {
      return defined == null ? register : defined.registers().getOrDefault(part.id(), register);
    }

    List<VariableOccurrence> occurrences() {
      return variable == null
          ? List.of()
          : variable.occurrences().stream()
              .filter(o -> !passed().isOfItsYear() || years.contains(o.part().year()))
              .toList();
    }
  }

  /** A condition can list more keys than a cell holds. */
  private static final int LONGEST_FACT = 4000;

  private final ExportDataset rows;
  private final List<List<XlsxWriter.Entry>> variables = new ArrayList<>();
  private final List<List<XlsxWriter.Entry>> values = new ArrayList<>();
  private final List<List<XlsxWriter.Entry>> sources = new ArrayList<>();
  private final List<List<XlsxWriter.Entry>> recodes = new ArrayList<>();

  ExtractCodebook(ExportDataset rows) {
    this.rows = rows;
  }

  /** Returns the codebook's file, if one is wanted. Refuses it before any row is exported. */
  static Optional<OutputFile> output(ExportOptions options, Path extract) {
    return options
        .codebook()
        .map(
            path -> {
              if (!FormatRegistry.extension(path).equals(".xlsx")) {
                throw new AnnalsException(path + ": a codebook's name must end in .xlsx");
              }
              if (StoreLayout.at(path).root().equals(StoreLayout.at(extract).root())) {
                throw new AnnalsException(
                    path + " is the extract itself. Give the codebook another name");
              }
              StoreFileGuard.refuse(path);
              return new OutputFile(path, options.overwrite());
            });
  }

  void add(Entry entry) {
    addVariable(entry);
    addValues(entry);
    entry.origin().occurrences().forEach(occurrence -> addSource(entry, occurrence));
    addRecodes(entry);
  }

  /** Writes the workbook. Its first sheet has the facts, which say what the extract is. */
  void write(List<Map.Entry<String, String>> facts, Path file) throws IOException {
    try (XlsxWriter book = new XlsxWriter()) {
      book.sheet(
          "extract",
          List.of("item", "value"),
          1,
          facts,
          f -> row(f.getKey(), Phrases.cut(f.getValue(), LONGEST_FACT)));
      sheet(book, "variables", "variable,label,class,years,from,definition", variables);
      sheet(book, "values", "variable,value,label,years", values);
      sheet(book, "sources", "variable,year,register,file,column,class,label", sources);
      sheet(book, "recodes", "variable,years,from,to", recodes);
      book.save(file);
    }
  }

  private void addVariable(Entry entry) {
    Variable variable = entry.origin().variable();
    ExportColumn written = entry.written();
    boolean asText = !written.value().equals(entry.coded().value());
    Uniclass uniclass =
        variable == null || asText ? written.type().uniclass() : variable.uniclass();
    variables.add(
        row(
            written.name(),
            written.label(),
            uniclass.text(),
            text(yearsOf(entry.origin())),
            entry.origin().passed().from(),
            entry.origin().passed().definition()));
  }

  private void addValues(Entry entry) {
    ExportValueLabels labels = entry.coded().labels();
    Map<String, String> spellings = labels.spellings(rows.session());
    String name = entry.written().name();
    for (ValueLabel label : labels.all()) {
      String code = spellings.get(label.value());
      if (code != null) {
        label
            .years()
            .among(yearsOf(entry.origin()))
            .ifPresent(years -> values.add(row(name, code, label.label(), text(years.each()))));
      }
    }
    Variable variable = entry.origin().variable();
    if (variable != null && variable.uniclass() instanceof Uniclass.Factor factor) {
      factor.levels().stream()
          .filter(level -> !spellings.containsValue(level))
          .forEach(level -> values.add(row(name, level)));
    }
  }

  private void addSource(Entry entry, VariableOccurrence occurrence) {
    Part part = occurrence.part();
    sources.add(
        row(
            entry.written().name(),
            Objects.toString(part.year(), YearSet.UNDATED),
            entry.origin().registerOf(part),
            files(part),
            occurrence.column().name(),
            occurrence.column().uniclass().text(),
            occurrence.column().label()));
  }

  private void addRecodes(Entry entry) {
    Map<Recode, List<@Nullable Integer>> years = new LinkedHashMap<>();
    for (VariableOccurrence occurrence : entry.origin().occurrences()) {
      RecodedColumn recoded = occurrence.recoded();
      if (recoded != null) {
        for (RecodedColumn.Case one : recoded.cases()) {
          years
              .computeIfAbsent(one.recode().of("", YearSet.ALL), recode -> new ArrayList<>())
              .add(occurrence.part().year());
        }
      }
    }
    years.forEach(
        (recode, some) ->
            recodes.add(
                row(
                    entry.written().name(),
                    text(some),
                    recode.from(),
                    Objects.requireNonNullElse(recode.to(), "(missing)"))));
  }

  /** Returns the years of the extract in which the column can have values. */
  private static List<@Nullable Integer> yearsOf(Origin origin) {
    Variable variable = origin.variable();
    return variable == null || variable.isDerived() || !origin.passed().isOfItsYear()
        ? origin.years()
        : origin.occurrences().stream().<@Nullable Integer>map(o -> o.part().year()).toList();
  }

  private static String files(Part part) {
    List<String> files = part.runs().stream().map(Part.Run::sourceFile).distinct().toList();
    return files.isEmpty() ? part.file().path() : Phrases.some(files);
  }

  private static String text(List<@Nullable Integer> years) {
    return years.stream().allMatch(Objects::isNull) ? "" : YearSet.of(years).text();
  }

  private static void sheet(
      XlsxWriter book, String name, String header, List<List<XlsxWriter.Entry>> content) {
    book.sheet(name, List.of(header.split(",")), 1, content, row -> row);
  }

  private static List<XlsxWriter.Entry> row(@Nullable String... cells) {
    return Arrays.stream(cells).map(XlsxWriter.Entry::of).toList();
  }
}
