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

  /** The index of the one with the wanted name or number, or of the first if none is wanted. */
  public static int choose(
      List<String> names, ReadSettings settings, String noun, Consumer<UserNotice> warn) {
    String wanted = settings.get(ReadSetting.SHEET).orElse(null);
    if (wanted == null) {
      if (names.size() > 1) {
        warn.accept(
            warning(
                "sheets-not-read",
                "only its "
                    + noun
                    + " "
                    + names.get(0)
                    + " was read, and not "
                    + Phrases.some(names.subList(1, names.size()))
                    + "; --sheet names another"));
      }
      return 0;
    }
    int index =
        names.stream().map(name -> fold(name.strip())).toList().indexOf(fold(wanted.strip()));
    int number = index < 0 && wanted.matches("[0-9]{1,6}") ? Integer.parseInt(wanted) : index + 1;
    if (number < 1 || number > names.size()) {
      throw new UnreadableSource(
          "it has no "
              + noun
              + " "
              + wanted
              + ". --sheet takes a name or a number from 1: "
              + Phrases.some(names));
    }
    return number - 1;
  }
}
