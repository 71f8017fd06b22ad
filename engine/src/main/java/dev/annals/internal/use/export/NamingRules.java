package dev.annals.internal.use.export;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Variable names that Stata takes: up to 32 letters, digits and underscores. */
final class NamingRules {
  private static final int MAX_LENGTH = 32;
  private static final Pattern RESERVED =
      Pattern.compile(
          "_(all|b|coef|cons|n|N|pi|pred|rc|r_b|r_ci|r_cri|r_crlb|r_crub|r_df|r_lb|r_p|r_se|r_ub|r_z|r_z_abs|se|skip|weight)"
              + "|alias|byte|double|float|if|in|int|long|str\\d+|strL|using|with");

  private NamingRules() {}

  /** A name that is valid stays, and no two are the same. */
  static List<String> of(List<String> wanted, SummaryBuilder report) {
    Set<String> taken = new HashSet<>(wanted);
    List<String> names = new ArrayList<>();
    for (String own : wanted) {
      String valid = valid(own);
      String name = valid;
      for (int n = 2; !name.equals(own) && !taken.add(name); n++) {
        name = Phrases.cut(valid, MAX_LENGTH - ("_" + n).length()) + "_" + n;
      }
      if (!name.equals(own)) {
        report.tell(
            warning(
                "renamed-column",
                "Stata does not take the name " + own + ", so it is written as " + name));
      }
      names.add(name);
    }
    return names;
  }

  private static String valid(String own) {
    String name = Normalizer.normalize(own, Normalizer.Form.NFC).replaceAll("[^\\p{L}0-9_]", "_");
    boolean needsPrefix = !name.matches("[^0-9].*") || RESERVED.matcher(name).matches();
    return Phrases.cut(needsPrefix ? "_" + name : name, MAX_LENGTH);
  }
}
