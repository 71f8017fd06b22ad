package dev.annals.internal.harmonise.workbook;

import dev.annals.internal.harmonise.kinds.ChoiceKind;
import java.util.List;

/** The names of the sheets and of their columns. These are the workbook's format. */
final class SheetNames {
  static final String COLNAME = "colname";
  static final String COLCLASS = "colclass";

  static final String COLLABEL = "collabel";
  static final String LABELS = "labels";

  static final String SUGGESTIONS = "suggestions";

  /** Hidden: the variables as they were exported, so that an untouched cell is no choice. */
  static final String BASELINE = "baseline";

  static final String UNINAME = "uniname";
  static final String UNICLASS = "uniclass";
  static final String CHOSEN = "chosen";
  static final String LABEL = "label";
  static final String OWN_LABEL = "own_label";

  static final String VALUE = "value";

  static final String YES = "yes";

  /** Between the names of a part's sources, and of merged columns in one part. */
  static final String AND = "; ";

  static final List<String> COLNAME_HEAD =
      List.of(UNINAME, UNICLASS, "class_mode", "unique_classes", "coverage");
  static final List<String> BASELINE_HEAD = List.of(UNINAME, UNICLASS, CHOSEN, LABEL, OWN_LABEL);

  private SheetNames() {}

  /** Returns the name of the hidden sheet that holds a kind's choices as they were exported. */
  static String baselineOf(ChoiceKind<?> kind) {
    return kind.sheet() + "_" + BASELINE;
  }
}
