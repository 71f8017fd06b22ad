package dev.annals.cli;

import dev.annals.Cohort;
import dev.annals.ReadOptions;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value of {@code export --in}. */
final class CohortArgument {
  /** A path may hold colons and equals signs of its own, so the last colon ends it. */
  private static final Pattern FORM = Pattern.compile("(.+):([^:=\\\\/]+)(?:=(.+))?");

  /** A file has an extension or a folder, and a table's name has neither. */
  private static final Pattern PATH_SIGN = Pattern.compile("[./\\\\]");

  private CohortArgument() {}

  static Cohort parse(String written, ReadOptions reading) {
    Matcher parts = FORM.matcher(written);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "--in takes a table or file and its key, as in population:PNR, or people.csv:ID=PNR if"
              + " the exported column has another name. It got "
              + written);
    }
    String source = parts.group(1).strip();
    String key = parts.group(2).strip();
    Cohort cohort =
        PATH_SIGN.matcher(source).find()
            ? Cohort.of(Path.of(source), key).withReading(reading)
            : Cohort.of(source, key);
    return parts.group(3) == null ? cohort : cohort.matching(parts.group(3).strip());
  }
}
