package dev.annals.internal.harmonise.workbook;

import static dev.annals.internal.sql.Names.fold;

import dev.annals.AnnalsException;
import dev.annals.internal.base.message.BadInput;
import dev.annals.internal.base.message.Mistakes;
import dev.annals.internal.base.message.Report;
import dev.annals.internal.base.message.Words;
import dev.annals.internal.harmonise.checks.Edit;
import dev.annals.internal.harmonise.checks.Written;
import dev.annals.internal.sql.derive.Assignment;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.ValueLabel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A workbook as an edit. It is read as text, and its derivations are checked like any others. */
public final class WorkbookImport implements Edit {
  private final Path file;
  private final Map<String, Grid> sheets;
  private final Grid names;
  private Written derivations = new Written();

  private WorkbookImport(Path file, Map<String, Grid> sheets, Grid names) {
    this.file = file;
    this.sheets = sheets;
    this.names = names;
  }

  public static WorkbookImport read(Path file) {
    try {
      Map<String, Grid> sheets =
          XlsxReader.read(
              file,
              Set.of(
                  Sheets.COLNAME,
                  Sheets.RECODE,
                  Sheets.LABELS,
                  Sheets.BASELINE,
                  Sheets.DERIVE,
                  Sheets.DERIVE_BASELINE));
      Grid names = sheets.get(Sheets.COLNAME);
      if (names == null || names.column(Sheets.UNINAME) < 0) {
        throw new BadInput(
            "it is not a dictionary: it needs a sheet "
                + Sheets.COLNAME
                + " with a column headed "
                + Sheets.UNINAME);
      }
      return new WorkbookImport(file, sheets, names);
    } catch (IOException | BadInput e) {
      throw Words.about(file, e);
    }
  }

  @Override
  public boolean concerns(String register, List<Part> parts) {
    PartHeaders headers = new PartHeaders(parts);
    return names.headers().values().stream()
        .anyMatch(header -> !NameSheet.isFixed(header) && headers.match(header).isPresent());
  }

  @Override
  public Choices apply(Dictionary current, Report report) {
    if (!concerns(current.register(), current.parts())) {
      throw new AnnalsException(
          file
              + ": no column of sheet "
              + Sheets.COLNAME
              + " is headed by a source of "
              + current.register()
              + ", such as "
              + current.parts().get(0).sourceNames().get(0));
    }
    Mistakes mistakes = new Mistakes();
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
              + Words.some(unmatched));
    }
    Mapping mapping = new Mapping(current, names, edited, sheets.get(Sheets.BASELINE), mistakes);
    ValueSheets values = new ValueSheets(current, mapping, mistakes);
    List<Recode> recodes = values.recodes(sheets.get(Sheets.RECODE));
    List<ValueLabel> labels = values.labels(sheets.get(Sheets.LABELS));
    List<Choices.KnownVariable> variables =
        mapping.variables(values.variableLabels(sheets.get(Sheets.LABELS)));
    derivations = DeriveSheet.read(sheets.get(Sheets.DERIVE), mistakes);
    mistakes.throwIfAny(file.toString(), "Nothing was changed");
    return new Choices(variables, true, mapping.columns(), recodes, labels, derivations(current));
  }

  private List<Assignment> derivations(Dictionary current) {
    List<Assignment> stored = current.choices().derivations();
    Written exported = DeriveSheet.read(sheets.get(Sheets.DERIVE_BASELINE), new Mistakes());
    return sheets.containsKey(Sheets.DERIVE)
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
        .filter(row -> fold(names.text(row, Sheets.UNINAME)).equals(fold(uniname)))
        .findFirst()
        .map(row -> names.place(row, Sheets.UNINAME))
        .orElse(uniname);
  }
}
