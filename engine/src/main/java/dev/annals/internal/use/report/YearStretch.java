package dev.annals.internal.use.report;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive years in which a variable looks the same.
 *
 * @param first the place of its first part, from 0
 * @param years the years as text, such as "2018–2020"
 */
public record YearStretch(int first, int length, String years, Look look) {
  /** The classes that share a colour. The letters tell them apart without it. */
  public enum Shade {
    CHR("character"),
    INT("integer"),
    NUM("numeric"),
    DATE("date or time"),
    LGL("logical"),
    NONE("no values");

    private final String meaning;

    Shade(String meaning) {
      this.meaning = meaning;
    }

    /** Its class in the style sheet. */
    public String style() {
      return name().toLowerCase(Locale.ROOT);
    }

    public String letters() {
      return this == NONE ? "–" : style();
    }

    public String meaning() {
      return meaning;
    }

    static Shade of(StoredType type) {
      return switch (type.family()) {
        case BOOLEAN -> LGL;
        case SMALL_INTEGER, BIGINT -> INT;
        case FLOAT, DOUBLE, DECIMAL -> NUM;
        case DATE, TIMESTAMP, TIMESTAMP_NS, TIMESTAMP_TZ, TIME -> DATE;
        case TEXT, OTHER -> CHR;
      };
    }
  }

  /**
   * A variable in one year.
   *
   * @param otherName what it is called there, if that is more than its uniname in another case
   */
  public record Look(
      Shade shade, String className, @Nullable String otherName, boolean recoded, boolean invalid) {
    static Look of(
        String uniname, List<VariableOccurrence> columns, boolean recoded, boolean invalid) {
      Optional<VariableOccurrence> filled =
          columns.stream().filter(o -> !o.column().empty()).findFirst();
      String others =
          columns.stream()
              .map(o -> NameComparison.fold(o.column().name()))
              .filter(name -> !name.equals(NameComparison.fold(uniname)))
              .collect(joining(", "));
      return new Look(
          filled.map(o -> Shade.of(o.column().uniclass().type())).orElse(Shade.NONE),
          filled.map(o -> o.column().uniclass().text()).orElse(Shade.NONE.meaning()),
          others.isEmpty() ? null : others,
          recoded,
          invalid);
    }
  }

  /** Joins the years that look alike. A year that lacks the variable has no look. */
  static List<YearStretch> of(List<Part> parts, List<Optional<Look>> looks) {
    List<YearStretch> stretches = new ArrayList<>();
    int first = 0;
    for (int next = 1; next <= looks.size(); next++) {
      if (next == looks.size() || !looks.get(next).equals(looks.get(first))) {
        if (looks.get(first).isPresent()) {
          String years =
              YearNames.of(
                  parts.subList(first, next).stream().<@Nullable Integer>map(Part::year).toList());
          stretches.add(new YearStretch(first, next - first, years, looks.get(first).get()));
        }
        first = next;
      }
    }
    return stretches;
  }

  /** The classes of its element in the style sheet. */
  public String style() {
    return look.shade().style()
        + (look.otherName() == null ? "" : " renamed")
        + (look.recoded() ? " recoded" : "")
        + (look.invalid() ? " flawed" : "");
  }

  public String text() {
    return years
        + ": "
        + look.className()
        + (look.otherName() == null ? "" : ", named " + look.otherName())
        + (look.recoded() ? ", recoded" : "")
        + (look.invalid() ? ", has invalid cells" : "");
  }
}
