package dev.annals.internal.harmonise.workbook;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.AnnalsException;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.checks.WrittenAssignments;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.dictionary.ValueLabel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A workbook as an edit. It is read as text, and its derivations are checked like any others. */
public final class WorkbookImport implements DictionaryEdit {
  private final Path file;
  private final Map<String, SheetTable> sheets;
  private final SheetTable names;
  private WrittenAssignments derivations = new WrittenAssignments();

  private WorkbookImport(Path file, Map<String, SheetTable> sheets, SheetTable names) {
    this.file = file;
    this.sheets = sheets;
    this.names = names;
  }

  public static WorkbookImport read(Path file) {
    try {
      Map<String, SheetTable> sheets =
          XlsxReader.read(
              file,
              Set.of(
                  SheetNames.COLNAME,
                  SheetNames.RECODE,
                  SheetNames.LABELS,
                  SheetNames.BASELINE,
                  SheetNames.DERIVE,
                  SheetNames.DERIVE_BASELINE));
      SheetTable names = sheets.get(SheetNames.COLNAME);
      if (names == null || names.column(SheetNames.UNINAME) < 0) {
        throw new UnreadableSource(
            "it is not a dictionary: it needs a sheet "
                + SheetNames.COLNAME
                + " with a column headed "
                + SheetNames.UNINAME);
      }
      return new WorkbookImport(file, sheets, names);
    } catch (IOException | UnreadableSource e) {
      throw Phrases.about(file, e);
    }
  }

  @Override
  public boolean concerns(String register, List<Part> parts) {
    PartHeaders headers = new PartHeaders(parts);
    return names.headers().values().stream()
        .anyMatch(header -> !NameSheet.isFixed(header) && headers.match(header).isPresent());
  }

  @Override
  public Choices apply(RegisterDictionary current, SummaryBuilder report) {
    if (!concerns(current.register(), current.parts())) {
      throw new AnnalsException(
          file
              + ": no column of sheet "
              + SheetNames.COLNAME
              + " is headed by a source of "
              + current.register()
              + ", such as "
              + current.parts().get(0).sourceNames().get(0));
    }
    MistakeList mistakes = new MistakeList();
    NameSheet edited = new NameSheet(names, current.parts(), mistakes);
    List<String> unmatched =
        names.headers().entrySet().stream()
            .filter(
                one ->
                    !NameSheet.isFixed(one.getValue()) && !edited.parts.containsKey(one.getKey()))
            .map(one -> one.getValue() + " (" + names.headerPlace(one.getKey()) + ")")
            .toList();
    if (!unmatched.isEmpty()) {
      report.warn(
          file
              + ": these columns are no source of "
              + current.register()
              + ", and were passed over: "
              + Phrases.some(unmatched));
    }
    ImportedMapping mapping =
        new ImportedMapping(current, names, edited, sheets.get(SheetNames.BASELINE), mistakes);
    ValueSheets values = new ValueSheets(current, mapping, mistakes);
    List<Recode> recodes = values.recodes(sheets.get(SheetNames.RECODE));
    List<ValueLabel> labels = values.labels(sheets.get(SheetNames.LABELS));
    List<Choices.KnownVariable> variables =
        mapping.variables(values.variableLabels(sheets.get(SheetNames.LABELS)));
    derivations = DeriveSheet.read(sheets.get(SheetNames.DERIVE), mistakes);
    mistakes.throwIfAny(file.toString(), "Nothing was changed");
    return new Choices(variables, true, mapping.columns(), recodes, labels, derivations(current));
  }

  private List<Assignment> derivations(RegisterDictionary current) {
    List<Assignment> stored = current.choices().derivations();
    WrittenAssignments exported =
        DeriveSheet.read(sheets.get(SheetNames.DERIVE_BASELINE), new MistakeList());
    return sheets.containsKey(SheetNames.DERIVE)
        ? DeriveSheet.merge(stored, exported.assignments(), derivations.assignments())
        : stored;
  }

  @Override
  public String place(Assignment derivation) {
    return derivations.place(derivation);
  }

  @Override
  public String place(String uniname) {
    return names.rows().stream()
        .filter(row -> fold(names.text(row, SheetNames.UNINAME)).equals(fold(uniname)))
        .findFirst()
        .map(row -> names.place(row, SheetNames.UNINAME))
        .orElse(uniname);
  }
}
