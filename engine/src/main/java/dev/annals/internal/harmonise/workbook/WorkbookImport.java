package dev.annals.internal.harmonise.workbook;

import static dev.annals.internal.base.message.UserNotice.failure;
import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.harmonise.checks.DictionaryEdit;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An edited workbook, applied as one edit. Every cell is read as text, and none is run. */
public final class WorkbookImport implements DictionaryEdit, ChoicePlaces {
  private final Path file;
  private final Map<String, SheetTable> sheets;
  private final SheetTable names;
  private ChoicePlaces choicePlaces = ChoicePlaces.UNKNOWN;

  private WorkbookImport(Path file, Map<String, SheetTable> sheets, SheetTable names) {
    this.file = file;
    this.sheets = sheets;
    this.names = names;
  }

  public static WorkbookImport read(Path file) {
    Map<String, String> keys =
        new HashMap<>(
            Map.of(
                SheetNames.COLNAME, SheetNames.UNINAME, SheetNames.BASELINE, SheetNames.UNINAME));
    for (ChoiceKind<?> kind : ChoiceKinds.ALL) {
      keys.put(kind.sheet(), kind.columns().get(0).header());
      keys.put(SheetNames.baselineOf(kind), kind.columns().get(0).header());
    }
    try {
      Map<String, SheetTable> sheets = XlsxReader.read(file, keys);
      SheetTable names = sheets.get(SheetNames.COLNAME);
      if (names == null || names.column(SheetNames.UNINAME) < 0) {
        throw new UnreadableSource(
            "it is not a dictionary: it needs a sheet colname with a column headed uniname");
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
  public Choices apply(RegisterDictionary current, DataProbe probe, SummaryBuilder summary) {
    if (!concerns(current.register(), current.parts())) {
      throw new NoticeException(
          failure(
                  "workbook-of-another-register",
                  "no column of sheet colname is headed by a source of " + current.register(),
                  ", such as " + current.parts().get(0).sourceNames().get(0))
              .about(file));
    }
    MistakeList mistakes = new MistakeList();
    NameSheet edited = new NameSheet(names, current.parts(), mistakes);
    warnOfUnmatchedColumns(edited, current.register(), summary);
    ImportedMapping mapping =
        new ImportedMapping(current, names, edited, sheets.get(SheetNames.BASELINE), mistakes);
    ChoiceSheets kinds = new ChoiceSheets(sheets, current, mapping, mistakes);
    choicePlaces = kinds;
    Map<Class<?>, List<?>> lists = ChoiceKinds.collect(Choices.NONE, kinds::imported).lists();
    List<Choices.KnownVariable> variables = mapping.variables(kinds.variableLabels());
    mistakes.throwIfAny(file.toString(), "Nothing was changed");
    return new Choices(variables, true, mapping.columns(), lists);
  }

  private void warnOfUnmatchedColumns(NameSheet edited, String register, SummaryBuilder summary) {
    List<String> unmatched = new ArrayList<>();
    names
        .headers()
        .forEach(
            (column, header) -> {
              if (!NameSheet.isFixed(header) && !edited.parts.containsKey(column)) {
                unmatched.add(header + " (" + names.headerPlace(column) + ")");
              }
            });
    if (!unmatched.isEmpty()) {
      summary.tell(
          warning(
                  "workbook-columns-unmatched",
                  "these columns are no source of " + register + ", and were passed over: ",
                  Phrases.some(unmatched))
              .about(file));
    }
  }

  @Override
  public ChoicePlaces places() {
    return this;
  }

  @Override
  public Optional<String> place(ChoiceKind<?> kind, Object choice) {
    return choicePlaces.place(kind, choice);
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
