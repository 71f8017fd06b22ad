package dev.annals.internal.harmonise.kinds;

import static dev.annals.internal.base.message.MarkedText.value;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.MistakeList;
import dev.annals.internal.sql.derive.Assignment;
import java.util.List;
import java.util.function.Predicate;

/** Describes the derivations as a kind of choice. A rename never rewrites an expression. */
final class DerivationKind extends ChoiceKind<Assignment> {
  DerivationKind() {
    super(Assignment.class, "derivations", "derive");
  }

  @Override
  public List<ChoiceColumn<Assignment>> columns() {
    return List.of(
        new ChoiceColumn<>("name", "uniname", false, Assignment::name),
        ChoiceColumn.of("expression", Assignment::expression));
  }

  @Override
  public Assignment read(ChoiceRow row) {
    return new Assignment(row.required("name"), row.text("expression"));
  }

  @Override
  MarkedText describe(Assignment derivation) {
    return MarkedText.of("derivation ", derivation.name(), " := ", value(derivation.expression()));
  }

  @Override
  public boolean isOrdered() {
    return true;
  }

  /** Such as "line 2, age", or "the derivation age" for one that was written earlier. */
  @Override
  public String place(Assignment derivation, ChoicePlaces places) {
    return places.place(this, derivation).map(place -> place + ", ").orElse("the derivation ")
        + derivation.name();
  }

  @Override
  public void checkOnData(EditTrial edit, MistakeList mistakes) {
    new DerivationCheck(this, edit, mistakes).run();
  }

  /** An edited row replaces the later ones of its name. Temporaries stay while any may use them. */
  @Override
  List<Assignment> notReplaced(List<Assignment> later, List<Assignment> edited) {
    Predicate<Assignment> stays = one -> edited.stream().noneMatch(row -> row.assigns(one.name()));
    List<Assignment> left = later.stream().filter(stays.or(Assignment::isTemporary)).toList();
    return left.stream().allMatch(Assignment::isTemporary)
        ? left.stream().filter(stays).toList()
        : left;
  }
}
