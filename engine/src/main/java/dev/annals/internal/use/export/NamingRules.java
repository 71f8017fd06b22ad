package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The variable names that each program takes. */
enum NamingRules {
  /** Up to 32 letters, digits and underscores. */
  STATA("Stata", 32) {
    private static final Pattern NEEDS_PREFIX =
        Pattern.compile(
            "([0-9].*)?|_(all|b|coef|cons|n|N|pi|pred|rc|r_b|r_ci|r_cri|r_crlb|r_crub|r_df|r_lb|r_p|r_se|r_ub|r_z|r_z_abs|se|skip|weight)"
                + "|alias|byte|double|float|if|in|int|long|str\\d+|strL|using|with");

    @Override
    String spelled(String own) {
      String name = composed(own).replaceAll("[^\\p{L}0-9_]", "_");
      return NEEDS_PREFIX.matcher(name).matches() ? "_" + name : name;
    }
  },

  /** Up to 64 bytes that begin with a letter or @, and do not end in a full stop. */
  SPSS("SPSS", 64) {
    private static final Pattern NEEDS_PREFIX =
        Pattern.compile("(?i)([^\\p{L}@].*)?|ALL|AND|BY|EQ|GE|GT|LE|LT|NE|NOT|OR|TO|WITH");

    @Override
    String spelled(String own) {
      String name = composed(own).replaceAll("[^\\p{L}\\p{M}0-9_.$#@]", "_");
      return NEEDS_PREFIX.matcher(name).matches() ? "v" + name : name;
    }

    @Override
    String cut(String name, int length) {
      return Utf8Text.cut(name, length).replaceFirst("\\.$", "_");
    }
  },

  /** Up to 32 letters of ASCII, digits and underscores. */
  SAS("SAS", 32) {
    private static final Pattern NEEDS_PREFIX =
        Pattern.compile("(?i)([0-9].*)?|_(N|ERROR|ALL|NUMERIC|CHARACTER|NULL|DATA|LAST)_");

    @Override
    String spelled(String own) {
      String name =
          Normalizer.normalize(own, Normalizer.Form.NFD)
              .replaceAll("\\p{M}", "")
              .replaceAll("\\W", "_");
      return NEEDS_PREFIX.matcher(name).matches() ? "_" + name : name;
    }
  };

  private final String program;
  private final int maxLength;

  NamingRules(String program, int maxLength) {
    this.program = program;
    this.maxLength = maxLength;
  }

  /** The columns' names. One that is valid stays, and no two differ only in case. */
  List<String> names(List<ExportColumn> columns, SummaryBuilder summary) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    columns.stream()
        .map(ExportColumn::name)
        .filter(own -> valid(own).equals(own))
        .forEach(taken::add);
    List<String> names = new ArrayList<>();
    for (ExportColumn column : columns) {
      String own = column.name();
      String valid = valid(own);
      String name = valid;
      for (int n = 2; !valid.equals(own) && !taken.add(name); n++) {
        name = cut(valid, maxLength - ("_" + n).length()) + "_" + n;
      }
      if (!name.equals(own)) {
        summary.tell(
            warning(
                "renamed-column",
                program + " does not take the name " + own + ", so it is written as " + name));
      }
      names.add(name);
    }
    return names;
  }

  /** The nearest name that the program takes. */
  String valid(String own) {
    return cut(spelled(own), maxLength);
  }

  /** The name in the characters that the program takes, at any length. */
  abstract String spelled(String own);

  String cut(String name, int length) {
    return Phrases.cut(name, length);
  }

  private static String composed(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFC);
  }
}
