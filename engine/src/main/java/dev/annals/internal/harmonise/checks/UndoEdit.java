package dev.annals.internal.harmonise.checks;

import static dev.annals.internal.base.message.UserNotice.failure;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.message.NoticeException;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.tables.EditHistory;
import dev.annals.internal.harmonise.tables.StoredDictionary;
import dev.annals.internal.sql.dictionary.Choices;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Takes back a register's last edit. The earlier choices are not checked again, since they were in
 * force, and a check that compares them with the later ones could bar the way back.
 *
 * @param last the choices before the last stored edit, or null if there was none
 */
public record UndoEdit(String register, EditHistory.@Nullable EarlierChoices last)
    implements DictionaryEdit {

  @Override
  public boolean concerns(String name, List<Part> parts) {
    return name.equals(register);
  }

  @Override
  public Choices apply(RegisterDictionary current, DataProbe probe, SummaryBuilder summary) {
    if (last == null) {
      throw new NoticeException(failure("nothing-to-undo", register, " has no edit to take back"));
    }
    return last.choices();
  }

  /** An edit that waits in the dictionary tables is the last one, and goes first. */
  DictionaryRevision revise(RegisterDictionary built, StoredDictionary stored, DataProbe probe) {
    boolean waits = !stored.choices().equals(stored.built().choices());
    Choices from = waits ? stored.choices() : built.choices();
    Choices to = waits ? built.choices() : apply(built, probe, new SummaryBuilder());
    return new DictionaryRevision(
        waits ? RegisterDictionary.of(register, built.parts(), from, probe) : built,
        new UninameRespeller(register, stored.spelling(), probe)
            .all(RegisterDictionary.of(register, built.parts(), to, probe)),
        Optional.empty(),
        Map.of(),
        new HistoryChange(
            List.of(),
            waits ? OptionalLong.empty() : OptionalLong.of(requireNonNull(last).step())));
  }
}
