package dev.annals.internal.use.export;

import dev.annals.internal.base.message.SummaryBuilder;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;

/** An SPSS system file in UTF-8, compressed by bytecodes. The row count is filled in last. */
final class SpssWriter implements FormatWriter {
  /** SPSS stores dates as well as times in seconds, from 14 October 1582. */
  private static final LocalDate ZERO = LocalDate.of(1582, 10, 14);

  private final ExportSurvey survey;
  private final List<SpssOutputVariable> variables;
  private final List<List<Integer>> segments;

  SpssWriter(ExportDataset all, SummaryBuilder summary) {
    survey = ExportSurvey.of(all, FormatLimits.SPSS, summary);
    variables =
        survey.variables(
            NamingRules.SPSS,
            summary,
            (seen, name) -> SpssOutputVariable.of(seen, name, all.session(), summary));
    segments = variables.stream().map(SpssOutputVariable::segments).toList();
  }

  @Override
  public long write(ExportDataset rows, Path file) throws IOException {
    try (BinaryOutput out = new BinaryOutput(file, ByteOrder.LITTLE_ENDIAN)) {
      SpssDictionaryWriter dictionary = new SpssDictionaryWriter(variables, out);
      dictionary.write(0);
      SpssBytecodeWriter slots = new SpssBytecodeWriter(out);
      long count = ExportCursor.forEach(rows, survey.values(rows), row -> row(row, slots));
      slots.flush();
      out.seek(0);
      dictionary.write(count);
      return count;
    }
  }

  @Override
  public boolean keepsMissingCodes(int column) {
    return variables.get(column).missing().count() != 0;
  }

  private void row(ExportCursor row, SpssBytecodeWriter slots) throws IOException {
    for (int i = 0; i < variables.size(); i++) {
      ExportCellKind kind = variables.get(i).seen().kind();
      switch (kind) {
        case LOGICAL, NUMBER -> slots.number(row.number(i));
        case DATE, DATETIME, TIME -> slots.number(kind.seconds(row.number(i), ZERO));
        case TEXT -> {
          byte[] text = Utf8Text.bytes(row.text(i));
          int from = 0;
          for (int width : segments.get(i)) {
            slots.segment(text, from, width);
            from += width;
          }
        }
      }
    }
  }
}
