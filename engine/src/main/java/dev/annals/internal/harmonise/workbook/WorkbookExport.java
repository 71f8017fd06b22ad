package dev.annals.internal.harmonise.workbook;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.annals.DictionaryEditor;
import dev.annals.internal.harmonise.kinds.ChoiceColumn;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.workbook.XlsxWriter.Entry;
import dev.annals.internal.harmonise.workbook.XlsxWriter.Look;
import dev.annals.internal.sql.classes.UniclassParser;
import dev.annals.internal.sql.dictionary.ClassProposal;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays a dictionary out as sheets. */
public final class WorkbookExport {
  private static final int LONGEST_REASON = 2000;

  private final RegisterDictionary dictionary;
  private final List<String> partHeaders;

  private WorkbookExport(RegisterDictionary dictionary) {
    this.dictionary = dictionary;
    this.partHeaders =
        dictionary.parts().stream().map(new PartHeaders(dictionary.parts())::of).toList();
  }

  public static void write(
      RegisterDictionary dictionary, List<DictionaryEditor.Suggestion> suggestions, Path file)
      throws IOException {
    try (XlsxWriter xlsx = new XlsxWriter()) {
      new WorkbookExport(dictionary).addSheets(xlsx, suggestions);
      xlsx.save(file);
    }
  }

  private void addSheets(XlsxWriter xlsx, List<DictionaryEditor.Suggestion> suggestions) {
    List<Variable> variables = dictionary.variables();

    xlsx.sheet(SheetNames.COLNAME, withParts(SheetNames.COLNAME_HEAD), 2, variables, this::nameRow);
    // A comma would split an item of the list.
    xlsx.dropDown(
        SheetNames.COLNAME,
        1,
        UniclassParser.examples().stream().filter(example -> !example.contains(",")).toList());
    xlsx.sheet(
        SheetNames.COLCLASS,
        withParts(List.of(SheetNames.UNINAME)),
        1,
        variables,
        v -> concat(entries(v.uniname()), parts(v, WorkbookExport::className)));
    ChoiceKinds.ALL.forEach(kind -> addChoices(xlsx, kind, kind.sheet()));
    xlsx.sheet(
        SheetNames.SUGGESTIONS,
        List.of("kind", SheetNames.UNINAME, "other", "reason", "command", "confidence"),
        0,
        suggestions,
        s ->
            entries(
                s.kind(),
                s.uniname(),
                s.other(),
                shortened(s.reason()),
                s.command(),
                s.isSure() ? "sure" : "likely"));
    xlsx.sheet(
        SheetNames.COLLABEL, withParts(List.of(SheetNames.UNINAME)), 1, variables, this::labelRow);
    xlsx.sheet(
        SheetNames.BASELINE, withParts(SheetNames.BASELINE_HEAD), 0, variables, this::baselineRow);
    xlsx.hide(SheetNames.BASELINE);
    for (ChoiceKind<?> kind : ChoiceKinds.ALL) {
      if (kind.hasBaseline()) {
        addChoices(xlsx, kind, SheetNames.baselineOf(kind));
        xlsx.hide(SheetNames.baselineOf(kind));
      }
    }
  }

  private <T> void addChoices(XlsxWriter xlsx, ChoiceKind<T> kind, String sheet) {
    List<ChoiceColumn<T>> columns = kind.sheetColumns();
    xlsx.sheet(
        sheet,
        columns.stream().map(ChoiceColumn::header).toList(),
        1,
        kind.sheetRows(dictionary),
        choice -> columns.stream().map(column -> Entry.of(column.cell().apply(choice))).toList());
  }

  private List<Entry> nameRow(Variable variable) {
    boolean mixed = new ClassProposal(variable.occurrences()).votes().size() > 1;
    return concat(
        List.of(
            Entry.of(variable.uniname()),
            Entry.of(variable.uniclass().text()),
            new Entry(variable.classMode(), Look.INFO),
            new Entry(variable.uniqueClasses(), mixed ? Look.DIFFERS : Look.INFO),
            new Entry(Math.round(variable.coverage() * 100) / 100.0, Look.NUMBER)),
        parts(variable, o -> o.column().name()));
  }

  /** Returns each part's label, in amber where it is not the commonest. */
  private List<Entry> labelRow(Variable variable) {
    Function<VariableOccurrence, String> label = o -> requireNonNullElse(o.column().label(), "");
    String usual = commonest(variable, label);
    Predicate<VariableOccurrence> isUsual =
        o -> o.column().label() == null || label.apply(o).equals(usual);
    return concat(entries(variable.uniname()), parts(variable, label, isUsual));
  }

  private List<Entry> baselineRow(Variable v) {
    return concat(
        entries(
            v.uniname(),
            v.uniclass().text(),
            v.isChosen() ? SheetNames.YES : null,
            v.label(),
            v.known().label() == null ? null : SheetNames.YES),
        parts(v, o -> o.column().name()));
  }

  /**
   * A cell for each part: grey where it lacks the variable, amber where its name or class is not
   * the usual one.
   */
  private List<Entry> parts(Variable variable, Function<VariableOccurrence, String> text) {
    String usualName = commonest(variable, WorkbookExport::foldedName);
    String usualClass = commonest(variable, WorkbookExport::className);
    return parts(
        variable, text, o -> foldedName(o).equals(usualName) && className(o).equals(usualClass));
  }

  private List<Entry> parts(
      Variable variable,
      Function<VariableOccurrence, String> text,
      Predicate<VariableOccurrence> isUsual) {
    Map<String, List<VariableOccurrence>> byPart = variable.byPart();
    List<Entry> entries = new ArrayList<>();
    for (Part part : dictionary.parts()) {
      List<VariableOccurrence> own = byPart.getOrDefault(part.id(), List.of());
      boolean differs = own.stream().anyMatch(o -> !o.column().empty() && !isUsual.test(o));
      entries.add(
          new Entry(
              own.stream().map(text).collect(joining(SheetNames.AND)),
              own.isEmpty() ? Look.ABSENT : differs ? Look.DIFFERS : Look.PLAIN));
    }
    return entries;
  }

  private static String foldedName(VariableOccurrence occurrence) {
    return fold(occurrence.column().name());
  }

  private static String className(VariableOccurrence occurrence) {
    return occurrence.column().uniclass().text();
  }

  private static String commonest(Variable variable, Function<VariableOccurrence, String> trait) {
    return variable.occurrences().stream()
        .filter(o -> !o.column().empty())
        .collect(groupingBy(trait, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey)
        .orElse("");
  }

  private static String shortened(String reason) {
    return reason.length() <= LONGEST_REASON
        ? reason
        : reason.substring(0, LONGEST_REASON) + "… (dictionary suggest prints the rest)";
  }

  private List<String> withParts(List<String> head) {
    return concat(head, partHeaders);
  }

  private static List<Entry> entries(@Nullable String... texts) {
    return Stream.of(texts).map(Entry::of).toList();
  }

  private static <T> List<T> concat(List<T> first, List<T> rest) {
    return Stream.concat(first.stream(), rest.stream()).toList();
  }
}
