package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.text.DelimitedText;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.classes.UniclassParser;
import dev.annals.internal.sql.dictionary.SourceCodes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads a layout that is a table of name, start and width, and optionally class, decimals and
 * label.
 */
final class CsvLayout {
  private final List<FixedField> fields = new ArrayList<>();
  private List<String> header = List.of();

  private CsvLayout() {}

  /** Whether a text begins with the header of a layout. Name, start and end may as well be data. */
  static boolean begins(String text) {
    String first =
        text.lines()
            .filter(line -> line.chars().anyMatch(Character::isLetter))
            .findFirst()
            .orElse("");
    List<String> names =
        List.of(first.toLowerCase(Locale.ROOT).replaceAll("[\" ]", "").split("[,;\t|]"));
    return isHeader(names) && names.contains("width");
  }

  static FixedLayout parse(String text) throws IOException {
    CsvLayout layout = new CsvLayout();
    DelimitedText.visit(text, layout::read);
    return FixedLayout.flat(layout.fields, FixedLayout.Framing.byLine(UTF_8));
  }

  private static boolean isHeader(List<String> names) {
    return names.containsAll(List.of("name", "start"))
        && (names.contains("width") || names.contains("end"));
  }

  private void read(List<String> row, long line) {
    if (header.isEmpty()) {
      header = row.stream().map(name -> name.toLowerCase(Locale.ROOT)).toList();
      if (!isHeader(header)) {
        throw new UnreadableSource(
            "its header must have name, start and width, and may have class, decimals and label");
      }
      return;
    }
    FixedLayout.checkRoom(fields.size());
    if (row.stream().skip(header.size()).anyMatch(cell -> !cell.isEmpty())) {
      throw new UnreadableSource(
          "line " + line + " has more cells than the header. Put a label with a comma in quotes");
    }
    String name = cell(row, "name");
    String of = " of " + name + " on line " + line;
    FixedField.Place place = place(row, name, of);
    int decimals =
        cell(row, "decimals").isEmpty()
            ? 0
            : FixedLayout.count(cell(row, "decimals"), "the decimals" + of);
    Uniclass uniclass = uniclass(cell(row, "class"), of);
    if (decimals > 0 && uniclass == null) {
      uniclass = FixedField.numberClass(place.width(), decimals);
    }
    FixedField field =
        new FixedField(name, place, uniclass, decimals, cell(row, "label"), SourceCodes.NONE);
    if (decimals > 0 && !field.isNumber()) {
      throw new UnreadableSource(
          "the class" + of + " is not of numbers, so it can have no decimals");
    }
    fields.add(field);
  }

  private FixedField.Place place(List<String> row, String name, String of) {
    long start = FixedLayout.count(cell(row, "start"), "the start" + of);
    long width =
        header.contains("width")
            ? FixedLayout.count(cell(row, "width"), "the width" + of)
            : FixedLayout.count(cell(row, "end"), "the end" + of) - start + 1;
    return FixedField.Place.of(name, 1, start, width);
  }

  private static @Nullable Uniclass uniclass(String text, String of) {
    if (text.isEmpty()) {
      return null;
    }
    return UniclassParser.parse(text)
        .orElseThrow(
            () ->
                new UnreadableSource(
                    "the class" + of + " is ",
                    MarkedText.quoted(Phrases.cut(text, 40)),
                    ", and not one such as integer, numeric, character, code(3) or date(%Y%m%d)"));
  }

  private String cell(List<String> row, String name) {
    int index = header.indexOf(name);
    return index < 0 || index >= row.size() ? "" : row.get(index);
  }
}
