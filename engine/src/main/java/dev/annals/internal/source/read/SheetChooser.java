package dev.annals.internal.source.read;

import static dev.annals.internal.base.message.UserNotice.warning;
import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import java.util.List;
import java.util.function.Consumer;

/** Chooses among the sheets or data sets of a file that holds several. */
public final class SheetChooser {
  private SheetChooser() {}

  /** Returns the index of the sheet that {@code --sheet} names or numbers, or else 0. */
  public static int choose(
      List<String> names, ReadSettings settings, String noun, Consumer<UserNotice> warn) {
    String wanted = settings.get(ReadSetting.SHEET).orElse(null);
    if (wanted == null) {
      if (names.size() > 1) {
        String others = Phrases.some(names.subList(1, names.size()));
        String text = "only its %s %s was read, and not %s; --sheet names another, or all";
        warn.accept(warning("sheets-not-read", text.formatted(noun, names.get(0), others)));
      }
      return 0;
    }
    int index =
        names.stream().map(name -> fold(name.strip())).toList().indexOf(fold(wanted.strip()));
    int number = index < 0 && wanted.matches("[0-9]{1,6}") ? Integer.parseInt(wanted) : index + 1;
    if (number < 1 || number > names.size()) {
      throw new UnreadableSource(
          "it has no " + noun + " " + wanted,
          ". --sheet takes a name or a number from 1: " + Phrases.some(names));
    }
    return number - 1;
  }
}
