package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.note;

import dev.annals.OutputFormat;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The writer of each format. */
final class FormatWriters {
  /** The formats that hold labels, and whose writers report those that do not fit. */
  private static final Set<OutputFormat> LABELLED =
      Set.of(OutputFormat.DTA, OutputFormat.SAV, OutputFormat.XPT, OutputFormat.FEATHER);

  private FormatWriters() {}

  /** Reports what the format cannot hold of the dataset. */
  static FormatWriter of(OutputFormat format, ExportDataset all, SummaryBuilder summary) {
    if (!LABELLED.contains(format)) {
      noteLabels(format, all, summary);
    }
    return switch (format) {
      case PARQUET -> DuckDbCopy::parquet;
      case CSV -> (rows, file) -> DuckDbCopy.text(rows, ",", file);
      case TSV -> (rows, file) -> DuckDbCopy.text(rows, "\t", file);
      case XLSX -> new ExcelWriter(all, summary);
      case DTA -> new StataWriter(all, summary);
      case SAV -> new SpssWriter(all, summary);
      case FEATHER -> new FeatherWriter(all, summary);
      case XPT -> new XportWriter(all, summary);
    };
  }

  /** Whether the format's writer reads the rows once before it writes them. */
  static boolean readsTwice(OutputFormat format) {
    return format == OutputFormat.XLSX || LABELLED.contains(format);
  }

  private static void noteLabels(OutputFormat format, ExportDataset all, SummaryBuilder summary) {
    long variables = all.columns().stream().filter(c -> c.label() != null).count();
    long values = all.columns().stream().filter(c -> !c.labels().isEmpty()).count();
    List<String> lost = new ArrayList<>();
    if (variables > 0) {
      lost.add(Phrases.count(variables, "variable label"));
    }
    if (values > 0) {
      lost.add("the value labels of " + Phrases.count(values, "column"));
    }
    if (!lost.isEmpty()) {
      String text = "a %s file has no place for %s. A .dta, .sav or .feather file has";
      summary.tell(
          note("labels-left-out", text.formatted(format.extension(), String.join(" and ", lost))));
    }
  }
}
