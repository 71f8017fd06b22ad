package dev.annals.internal.use.report;

import dev.annals.Profile;
import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.Conversion;
import dev.annals.internal.sql.dictionary.Occurrence;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Proposal;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One variable through the years.
 *
 * @param variable as the parts give it; null for one that is only derived
 * @param derivation what makes the register's column, if it is derived
 * @param years its figures in each part
 * @param shifts in words, where its codes shift
 * @param merges the variables that it might be one with
 */
record History(
    @Nullable Variable variable,
    @Nullable String derivation,
    Profile.Figures whole,
    List<Profile.Figures> years,
    List<Part> parts,
    List<Conversion> conversions,
    List<Recode> recodes,
    List<ValueLabel> labels,
    List<String> shifts,
    List<String> merges) {
  String uniname() {
    return whole.uniname();
  }

  /** Its columns in each part. */
  List<List<Occurrence>> columns() {
    Map<String, List<Occurrence>> byPart = variable == null ? Map.of() : variable.byPart();
    return parts.stream().map(part -> byPart.getOrDefault(part.id(), List.of())).toList();
  }

  List<Split> cells(Disclosure disclosure) {
    // A derived column is NULL where its variable is invalid, so its counts can tell a hidden one.
    if (derivation != null && disclosure.least() > 1) {
      return Collections.nCopies(years.size(), Split.WITHHELD);
    }
    return years.stream()
        .map(year -> disclosure.split(year.valid(), year.invalid(), year.missing()))
        .toList();
  }

  List<Concern> concerns() {
    return Stream.of(Concern.values()).filter(this::has).toList();
  }

  boolean has(Concern concern) {
    return switch (concern) {
      case INVALID -> conversions.stream().anyMatch(conversion -> conversion.misfits() > 0);
      case OVERLAP -> conversions.stream().anyMatch(conversion -> conversion.hidden() > 0);
      case MIXED ->
          variable != null
              && !variable.isChosen()
              && variable.uniclass() == Plain.CHARACTER
              && new Proposal(variable.occurrences()).votes().size() > 1;
      case SHIFT -> !shifts.isEmpty();
      case MERGE -> !merges.isEmpty();
    };
  }

  List<Stretch> stretches(StoredType type) {
    if (variable == null) {
      Stretch.Look look = new Stretch.Look(Stretch.Shade.of(type), "derived", null, false, false);
      return Stretch.of(parts, Collections.nCopies(parts.size(), Optional.of(look)));
    }
    List<List<Occurrence>> columns = columns();
    List<Optional<Stretch.Look>> looks = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      boolean recoded = recodes.stream().anyMatch(recode -> recode.years().contains(part.year()));
      boolean invalid =
          conversions.stream()
              .anyMatch(c -> c.invalidCells() > 0 && c.occurrence().part().id().equals(part.id()));
      looks.add(
          columns.get(i).isEmpty()
              ? Optional.empty()
              : Optional.of(Stretch.Look.of(uniname(), columns.get(i), recoded, invalid)));
    }
    return Stretch.of(parts, looks);
  }
}
