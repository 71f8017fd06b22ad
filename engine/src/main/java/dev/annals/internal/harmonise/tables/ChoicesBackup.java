package dev.annals.internal.harmonise.tables;

import static dev.annals.internal.base.message.UserNotice.failure;
import static java.util.Objects.requireNonNullElse;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.harmonise.kinds.ChoiceRow;
import dev.annals.internal.sql.dictionary.Choices;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a register's choices from their backup, and checks them as it would an edit. */
final class ChoicesBackup {
  private static final String ADVICE =
      "Correct the file, or delete it to build the register without your earlier choices";

  private ChoicesBackup() {}

  /** Returns the choices in the file, or none if there is no file. */
  static Choices read(Path file) {
    if (!Files.exists(file)) {
      return Choices.NONE;
    }
    MistakeList mistakes = new MistakeList();
    Choices choices;
    try {
      choices = BuildSnapshot.parse(Files.readString(file)).choices();
      check(choices, mistakes);
    } catch (CharacterCodingException | RuntimeException e) {
      throw new NoticeException(
          failure("damaged-choices", "it is damaged, or a newer Annals wrote it. ", ADVICE)
              .about(file),
          e);
    } catch (IOException e) {
      throw Phrases.about(file, e);
    }
    mistakes.throwIfAny(file.toString(), ADVICE);
    return choices;
  }

  private static void check(Choices choices, MistakeList mistakes) {
    for (Choices.KnownVariable variable : choices.variables()) {
      if (variable.uniname().isBlank()) {
        mistakes.add("variables", "a uniname is empty");
      } else if (variable.uniclass() != null) {
        mistakes.uniclass("variables, " + variable.uniname(), variable.uniclass());
      }
    }
    for (Choices.KnownColumn column : choices.columns()) {
      if (column.name().isEmpty() || "".equals(column.uniname())) {
        mistakes.add("columns", "a name or a uniname is empty");
      }
    }
    ChoiceKinds.ALL.forEach(kind -> check(kind, choices, mistakes));
  }

  /** A sound choice is read back unchanged from its own cells. */
  private static <T> void check(ChoiceKind<T> kind, Choices choices, MistakeList mistakes) {
    List<T> sound = new ArrayList<>();
    for (T choice : choices.all(kind.type())) {
      String place = kind.table() + ", entry " + (sound.size() + 1);
      Map<String, String> cells = new HashMap<>();
      kind.columns()
          .forEach(
              column ->
                  cells.put(column.name(), requireNonNullElse(column.cell().apply(choice), "")));
      T read =
          kind.read(new ChoiceRow(name -> cells.getOrDefault(name, ""), name -> place, mistakes));
      if (!read.equals(choice)) {
        mistakes.add(place, "a field is missing, or is not as Annals writes it");
      }
      sound.add(read);
    }
    kind.check(sound, ChoicePlaces.UNKNOWN, mistakes);
  }
}
