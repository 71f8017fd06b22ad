package dev.annals.internal.use.profile;

import static dev.annals.internal.sql.SqlFragments.onlyIf;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.sql.NameComparison;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.ColumnConversion;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A column of the register, in some of its parts.
 *
 * @param type the type in which its values are counted
 * @param conversions for a derived column, those of the variable whose place it takes, if any
 * @param view the register's view, if it is derived
 */
record ProfiledColumn(
    String uniname,
    Uniclass uniclass,
    StoredType type,
    List<ColumnConversion> conversions,
    List<Part> parts,
    @Nullable String view) {
  static List<ProfiledColumn> of(RegisterDictionary dictionary) {
    Map<String, List<ColumnConversion>> conversions =
        dictionary.conversions().stream()
            .collect(groupingBy(c -> NameComparison.fold(c.variable().uniname())));
    return dictionary.shown().stream()
        .map(
            v ->
                new ProfiledColumn(
                    v.uniname(),
                    v.uniclass(),
                    counted(v.uniclass().type()),
                    conversions.getOrDefault(NameComparison.fold(v.uniname()), List.of()),
                    dictionary.parts(),
                    v.isDerived() ? dictionary.register() : null))
        .toList();
  }

  ProfiledColumn in(Part part) {
    return in(
        part,
        conversions.stream().filter(c -> c.occurrence().part().id().equals(part.id())).toList());
  }

  ProfiledColumn in(Part part, List<ColumnConversion> ofPart) {
    return new ProfiledColumn(uniname, uniclass, type, ofPart, List.of(part), view);
  }

  /** The conversions whose cells the register shows. */
  List<ColumnConversion> shownConversions() {
    return view == null ? conversions : List.of();
  }

  /** Its values, as the register shows them. */
  List<PartValues> values() {
    return view == null
        ? conversions.stream().map(c -> inPart(c, shown(c, type.cast(c.value())))).toList()
        : parts.stream()
            .map(part -> new PartValues(part, view, type.cast(SqlFragments.column(uniname))))
            .toList();
  }

  /** The text of its cells that are not in the register. */
  List<PartValues> invalidTexts() {
    return conversions.stream()
        .filter(c -> c.invalidCells() > 0)
        .map(c -> inPart(c, onlyIf(c.isInvalid(), c.occurrence().cell().as(PlainClass.CHARACTER))))
        .toList();
  }

  /** Of merged columns, the register shows the first that has a value. */
  static Field<?> shown(ColumnConversion conversion, Field<?> value) {
    return conversion.rivals().isEmpty()
        ? value
        : onlyIf(
            DSL.condition(
                "({0}) is not true",
                DSL.or(
                    conversion.rivals().stream().map(rival -> rival.cell().isPresent()).toList())),
            value);
  }

  private static PartValues inPart(ColumnConversion conversion, Field<?> value) {
    return new PartValues(conversion.occurrence().part(), null, value);
  }

  /** Factors, lists and the like are counted as text. */
  private static StoredType counted(StoredType type) {
    boolean isOrdered =
        type.family() != StoredType.Family.OTHER
            || Set.of("HUGEINT", "INTERVAL").contains(type.name());
    return isOrdered ? type : StoredType.VARCHAR;
  }
}
