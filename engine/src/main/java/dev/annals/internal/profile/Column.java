package dev.annals.internal.profile;

import static dev.annals.internal.sql.Sql.onlyIf;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.internal.sql.classes.Plain;
import dev.annals.internal.sql.classes.StoredType;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.Conversion;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Part;
import java.util.List;
import java.util.Map;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * A column of the register, in some of its parts.
 *
 * @param type that of the values which it feeds
 */
record Column(String uniname, Uniclass uniclass, StoredType type, List<Conversion> conversions) {
  static List<Column> of(Dictionary dictionary) {
    Map<String, List<Conversion>> conversions =
        dictionary.conversions().stream().collect(groupingBy(c -> c.variable().uniname()));
    return dictionary.variables().stream()
        .map(
            v ->
                new Column(
                    v.uniname(),
                    v.uniclass(),
                    counted(v.uniclass().type()),
                    conversions.getOrDefault(v.uniname(), List.of())))
        .toList();
  }

  Column in(Part part) {
    return new Column(
        uniname,
        uniclass,
        type,
        conversions.stream().filter(c -> c.occurrence().part().id().equals(part.id())).toList());
  }

  /** Its values, as the register shows them. */
  List<Feed> values() {
    return conversions.stream().map(c -> feed(c, shown(c, type.cast(c.value())))).toList();
  }

  /** The text of its cells that are not in the register. */
  List<Feed> invalidTexts() {
    return conversions.stream()
        .filter(c -> c.invalidCells() > 0)
        .map(c -> feed(c, onlyIf(c.isInvalid(), c.occurrence().cell().as(Plain.CHARACTER))))
        .toList();
  }

  /** Of merged columns, the register shows the first that has a value. */
  static Field<?> shown(Conversion conversion, Field<?> value) {
    return conversion.rivals().isEmpty()
        ? value
        : onlyIf(
            DSL.condition(
                "({0}) is not true",
                DSL.or(
                    conversion.rivals().stream().map(rival -> rival.cell().isPresent()).toList())),
            value);
  }

  private static Feed feed(Conversion conversion, Field<?> value) {
    Part part = conversion.occurrence().part();
    return new Feed(part, part.file().rows(), value);
  }

  /** Factors, lists and the like are counted as text. */
  private static StoredType counted(StoredType type) {
    return type.family() == StoredType.Family.OTHER ? StoredType.VARCHAR : type;
  }
}
