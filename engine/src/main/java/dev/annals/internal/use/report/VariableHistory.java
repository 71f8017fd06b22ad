package dev.annals.internal.use.report;

import dev.annals.Profile;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.dictionary.ClassProposal;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Dismissal;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.Recode;
import dev.annals.internal.sql.dictionary.ValueLabel;
import dev.annals.internal.sql.dictionary.Variable;
import dev.annals.internal.sql.dictionary.VariableOccurrence;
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
 */
record VariableHistory(
    @Nullable Variable variable,
    @Nullable String derivation,
    Profile.Figures whole,
    List<Profile.Figures> years,
    List<Part> parts,
    List<ColumnConversion> conversions,
    List<Recode> recodes,
    List<ValueLabel> labels,
    VariableAdvice advice) {
  String uniname() {
    return whole.uniname();
  }

  /** Its columns in each part. */
  List<List<VariableOccurrence>> columns() {
    Map<String, List<VariableOccurrence>> byPart = variable == null ? Map.of() : variable.byPart();
    return parts.stream().map(part -> byPart.getOrDefault(part.id(), List.of())).toList();
  }

  List<CellSplit> cells(DisclosureRules disclosure) {
    // A derived column is NULL where its variable is invalid, so its counts can tell a hidden one.
    if (derivation != null && disclosure.least() > 1) {
      return Collections.nCopies(years.size(), CellSplit.WITHHELD);
    }
    return years.stream()
        .map(year -> disclosure.split(year.valid(), year.invalid(), year.missing()))
        .toList();
  }

  List<VariableConcern> concerns() {
    return Stream.of(VariableConcern.values()).filter(this::has).toList();
  }

  boolean has(VariableConcern concern) {
    return switch (concern) {
      case INVALID -> conversions.stream().anyMatch(conversion -> conversion.misfits() > 0);
      case OVERLAP -> conversions.stream().anyMatch(conversion -> conversion.hidden() > 0);
      case MIXED ->
          variable != null
              && !variable.isChosen()
              && variable.uniclass() == PlainClass.CHARACTER
              && new ClassProposal(variable.occurrences()).votes().size() > 1;
      case FINDING -> !advice.findings().isEmpty();
      case SHIFT -> !advice.shifts().isEmpty() || advice.suggests(Dismissal.ALIGN);
      case SPLIT -> advice.suggests(Dismissal.SPLIT);
      case MERGE -> advice.suggestsMerge();
    };
  }

  List<YearStretch> stretches(StoredType type) {
    if (variable == null) {
      YearStretch.Look look =
          new YearStretch.Look(YearStretch.Shade.of(type), "derived", null, false, false);
      return YearStretch.of(parts, Collections.nCopies(parts.size(), Optional.of(look)));
    }
    List<List<VariableOccurrence>> columns = columns();
    List<Optional<YearStretch.Look>> looks = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      boolean recoded = recodes.stream().anyMatch(recode -> recode.years().contains(part.year()));
      boolean invalid =
          conversions.stream()
              .anyMatch(c -> c.invalidCells() > 0 && c.occurrence().part().id().equals(part.id()));
      looks.add(
          columns.get(i).isEmpty()
              ? Optional.empty()
              : Optional.of(YearStretch.Look.of(uniname(), columns.get(i), recoded, invalid)));
    }
    return YearStretch.of(parts, looks);
  }
}
