package dev.annals.internal.source.read.r;

import dev.annals.internal.base.parquet.ColumnStorage;
import dev.annals.internal.source.read.rows.CodeList;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.SourceCodes;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/**
 * What the attributes of an R vector say of a column, in an R file or in a Parquet or Feather
 * footer.
 *
 * @param label empty for none
 * @param unknownClass a class that gives the numbers a meaning which Annals does not know, or empty
 */
public record RColumnNotes(String label, CodeList codes, String unknownClass) {
  /** The classes that are applied, or that leave the values as they are. */
  private static final Set<String> KNOWN =
      Set.of(
          ("AsIs Date ITime POSIXct POSIXlt array character difftime double factor hms integer"
                  + " integer64 haven_labelled labelled logical matrix noquote numeric table ts")
              .split(" "));

  /**
   * Takes the labels of the packages haven, labelled, Hmisc and foreign, and haven's missing codes.
   */
  static RColumnNotes of(RObject vector, RDocument file) throws IOException {
    CodeList codes = new CodeList();
    List<String> classes = file.classes(vector);
    double scale = RTimes.scale(vector, file);
    addLabels(vector.attribute("labels"), scale, file, codes);
    addLabels(vector.attribute("value.labels"), scale, file, codes);
    for (double code : file.numbers(vector.attribute("na_values"))) {
      codes.missing(code * scale, code * scale);
    }
    file.strings(vector.attribute("na_values")).forEach(codes::missing);
    double[] range = file.numbers(vector.attribute("na_range"));
    if (range.length == 2) {
      codes.missing(range[0] * scale, range[1] * scale);
    }
    boolean known =
        classes.isEmpty()
            || vector.type() == RType.STRING
            || classes.stream().anyMatch(KNOWN::contains);
    return new RColumnNotes(
        file.string(vector, "label").strip(), codes, known ? "" : classes.get(0));
  }

  /** Returns the labels and missing codes, spelled as the cells of a column of this type are. */
  public SourceCodes codesOf(StoredType type) {
    return switch (type.family()) {
      case DATE -> codes.of(ColumnStorage.DATE, RTimes.DAYS);
      case TIMESTAMP, TIMESTAMP_NS, TIMESTAMP_TZ ->
          codes.of(ColumnStorage.TIMESTAMP, RTimes.MOMENTS);
      case TIME -> codes.of(ColumnStorage.TIME, RTimes.CLOCK);
      case TEXT, OTHER -> codes.of(ColumnStorage.TEXT, null);
      default -> codes.of(ColumnStorage.DOUBLE, null);
    };
  }

  /** Whether there is any label or missing code. */
  public boolean hasLabels() {
    return !label.isEmpty()
        || !codes.of(ColumnStorage.DOUBLE, null).isEmpty()
        || !codes.of(ColumnStorage.TEXT, null).isEmpty();
  }

  private static void addLabels(RObject coded, double scale, RDocument file, CodeList codes)
      throws IOException {
    List<String> labels = file.strings(coded.attribute("names"));
    double[] numbers = file.numbers(coded);
    List<String> texts = file.strings(coded);
    for (int i = 0; i < labels.size(); i++) {
      if (i < numbers.length) {
        codes.label(Double.isNaN(numbers[i]) ? numbers[i] : numbers[i] * scale, labels.get(i));
      } else if (i < texts.size()) {
        codes.label(texts.get(i), labels.get(i));
      }
    }
  }
}
