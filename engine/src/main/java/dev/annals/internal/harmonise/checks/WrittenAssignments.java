package dev.annals.internal.harmonise.checks;

import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.harmonise.kinds.ChoiceKind;
import dev.annals.internal.harmonise.kinds.ChoiceKinds;
import dev.annals.internal.harmonise.kinds.ChoicePlaces;
import dev.annals.internal.sql.derive.Assignment;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Assignments as a user has just written them, each with its place. */
public final class WrittenAssignments implements ChoicePlaces {
  private final List<Assignment> assignments = new ArrayList<>();

  /** By identity, since the same assignment may stand in two places. */
  private final IdentityHashMap<Object, String> places = new IdentityHashMap<>();

  /** One assignment a line. Empty lines, and those that begin with # or --, are passed over. */
  public static WrittenAssignments ofLines(List<String> lines) {
    WrittenAssignments written = new WrittenAssignments();
    MistakeList mistakes = new MistakeList();
    for (int i = 0; i < lines.size(); i++) {
      String place = "line " + (i + 1);
      String line = lines.get(i).replace("\ufeff", "").strip();
      if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith("--")) {
        Assignment.parse(line)
            .ifPresentOrElse(
                assignment -> written.add(assignment, place),
                () -> mistakes.add(place, Assignment.FORM));
      }
    }
    mistakes.throwIfAny("the assignments", "Nothing was changed");
    return written;
  }

  private void add(Assignment assignment, String place) {
    assignments.add(assignment);
    places.put(assignment, place);
  }

  public List<Assignment> assignments() {
    return List.copyOf(assignments);
  }

  @Override
  public Optional<String> place(ChoiceKind<?> kind, Object choice) {
    return Optional.ofNullable(places.get(choice));
  }

  public String place(Assignment assignment) {
    return ChoiceKinds.DERIVATIONS.place(assignment, this);
  }
}
