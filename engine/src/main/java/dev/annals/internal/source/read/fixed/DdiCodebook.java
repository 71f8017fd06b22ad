package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.classes.Uniclass;
import dev.annals.internal.sql.dictionary.SourceCodes;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads a codebook in DDI 2, as IPUMS and the data archives give it. */
final class DdiCodebook {
  private static final int MAX_LABELS = 500_000;
  private static final int MAX_TYPES = 100;
  private static final int MAX_FILES = 1000;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?([0-9]{1,40}\\.?[0-9]{0,40}|\\.[0-9]{1,40})");

  /** A field, and the files and record types that have it. Where it names none, all do. */
  private record DdiVariable(String id, FixedField field, Set<String> files, Set<String> types) {}

  /** A data file, with the label of each of its record types. */
  private record DdiFile(
      String id, String name, String charset, String typeVariable, Map<String, String> types) {}

  private final List<DdiFile> files = new ArrayList<>();
  private final List<DdiVariable> variables = new ArrayList<>();
  private int labels;

  private DdiCodebook() {}

  /** Whether a text begins as a codebook does. */
  static boolean begins(String text) {
    return Pattern.compile("<(\\w+:)?codeBook\\b").matcher(text).find();
  }

  /** Reads the layout of the named data file, which matters only if the codebook has several. */
  static FixedLayout parse(InputStream in, String dataName) {
    DdiCodebook book = new DdiCodebook();
    DdiElement.visit(
        in,
        element -> {
          if (element.name().equals("var")) {
            book.addVariable(element);
          } else {
            book.addFile(element);
          }
        });
    return book.layout(book.fileNamed(dataName));
  }

  private void addFile(DdiElement file) {
    Map<String, String> types = new TreeMap<>();
    file.all("recGrp")
        .forEach(group -> types.put(group.attribute("rectype"), group.textOf("labl")));
    if (files.size() == MAX_FILES || types.size() > MAX_TYPES) {
      throw new UnreadableSource(
          "it has more than "
              + Phrases.count(MAX_FILES, "file")
              + " or "
              + Phrases.count(MAX_TYPES, "record type"));
    }
    files.add(
        new DdiFile(
            file.attribute("ID"),
            file.textOf("fileName"),
            file.first("fileType").attribute("charset"),
            file.first("recGrp").attribute("recidvar"),
            types));
  }

  private void addVariable(DdiElement variable) {
    FixedLayout.checkRoom(variables.size());
    String id = variable.attribute("ID");
    String name = variable.attribute("name").isEmpty() ? id : variable.attribute("name");
    DdiElement location = variable.first("location");
    FixedField.Place place = place(name, location);
    boolean isText = variable.first("varFormat").attribute("type").equals("character");
    String stated = variable.attribute("dcml");
    int decimals =
        isText || stated.isEmpty() ? 0 : FixedLayout.count(stated, "the dcml of " + name);
    Uniclass number =
        stated.isEmpty() && place.width() <= FixedField.DIGITS_OF_DOUBLE
            ? PlainClass.NUMERIC
            : FixedField.numberClass(place.width(), decimals);
    FixedField bare =
        new FixedField(
            name,
            place,
            isText ? PlainClass.CHARACTER : number,
            decimals,
            variable.textOf("labl"),
            SourceCodes.NONE);
    List<String> of =
        variable.words("files").isEmpty() ? location.words("fileid") : variable.words("files");
    variables.add(
        new DdiVariable(
            id, coded(bare, variable), Set.copyOf(of), Set.copyOf(variable.words("rectype"))));
  }

  private static FixedField.Place place(String name, DdiElement location) {
    if (location.attribute("StartPos").isEmpty()) {
      throw new UnreadableSource(
          name + " has no StartPos, so the codebook is not of a file of fixed width");
    }
    long start = FixedLayout.count(location.attribute("StartPos"), "the StartPos of " + name);
    long width =
        location.attribute("EndPos").isEmpty()
            ? FixedLayout.count(location.attribute("width"), "the width of " + name)
            : FixedLayout.count(location.attribute("EndPos"), "the EndPos of " + name) - start + 1;
    String line = location.attribute("RecSegNo");
    return FixedField.Place.of(
        name,
        line.isEmpty() ? 1 : FixedLayout.count(line, "the RecSegNo of " + name),
        start,
        width);
  }

  private FixedField coded(FixedField field, DdiElement variable) {
    Map<String, String> byCode = new LinkedHashMap<>();
    List<String> missing = new ArrayList<>();
    for (DdiElement category : variable.all("catgry").toList()) {
      if (++labels > MAX_LABELS) {
        throw new UnreadableSource("it has more than " + Phrases.count(MAX_LABELS, "value label"));
      }
      String code = plainCode(category.textOf("catValu"), field);
      if (!code.isEmpty() && !category.textOf("labl").isEmpty()) {
        byCode.put(code, category.textOf("labl"));
      }
      if (!code.isEmpty() && category.attribute("missing").equals("Y")) {
        missing.add(code);
      }
    }
    return field.withCodes(new SourceCodes(byCode, missing));
  }

  /**
   * Spells a code as its cells are spelled, or as empty text if no cell can have it. A code that
   * fills the whole field has the implied decimals.
   */
  private static String plainCode(String code, FixedField field) {
    if (!field.isNumber()) {
      return code;
    }
    if (!NUMBER.matcher(code).matches()) {
      return "";
    }
    boolean asInFile = code.length() == field.place().width() && !code.contains(".");
    return new BigDecimal(code)
        .movePointLeft(asInFile ? field.decimals() : 0)
        .stripTrailingZeros()
        .toPlainString();
  }

  private DdiFile fileNamed(String dataName) {
    if (files.size() <= 1) {
      return files.isEmpty() ? new DdiFile("", "", "", "", Map.of()) : files.get(0);
    }
    return files.stream()
        .filter(file -> stem(file.name()).equals(stem(dataName)))
        .findFirst()
        .orElseThrow(
            () ->
                new UnreadableSource(
                    "it describes several files, and none is named as the data: "
                        + Phrases.some(files.stream().map(DdiFile::name).toList())));
  }

  private FixedLayout layout(DdiFile file) {
    List<DdiVariable> own =
        variables.stream()
            .filter(
                one ->
                    files.size() <= 1 || one.files().isEmpty() || one.files().contains(file.id()))
            .toList();
    int lines = own.stream().mapToInt(one -> one.field().place().line() + 1).max().orElse(1);
    FixedLayout.Framing framing = new FixedLayout.Framing(charset(file), 0, lines, 0, false);
    if (file.types().size() <= 1) {
      return FixedLayout.flat(own.stream().map(DdiVariable::field).toList(), framing);
    }
    FixedField typeField =
        own.stream()
            .filter(
                one ->
                    one.id().equals(file.typeVariable())
                        || one.field().name().equals(file.typeVariable()))
            .map(DdiVariable::field)
            .findFirst()
            .filter(any -> lines == 1)
            .orElseThrow(
                () ->
                    new UnreadableSource(
                        "it has several record types, but no recidvar that gives the type of each"
                            + " line"));
    List<RecordType> types = new ArrayList<>();
    file.types()
        .forEach(
            (type, label) ->
                types.add(
                    new RecordType(
                        codeInData(type, label, typeField),
                        typeName(type, file.types()),
                        own.stream()
                            .filter(one -> one.types().isEmpty() || one.types().contains(type))
                            .map(DdiVariable::field)
                            .toList())));
    if (types.stream().map(RecordType::code).distinct().count() < types.size()) {
      throw new UnreadableSource("two of its record types have one code");
    }
    return new FixedLayout(types, typeField.place(), framing);
  }

  /**
   * Some codebooks call a type P where the data has 2, and only the value label "Person" joins the
   * two.
   */
  private static String codeInData(String type, String label, FixedField typeField) {
    Map<String, String> labelled = typeField.codes().labels();
    return labelled.containsKey(type)
        ? type
        : labelled.keySet().stream()
            .filter(code -> word(labelled.getOrDefault(code, "")).equals(word(label)))
            .findFirst()
            .orElse(type);
  }

  /** A type is named by its label if all types have their own, and else by its code. */
  private static String typeName(String type, Map<String, String> types) {
    boolean labelled =
        types.values().stream()
                .map(DdiCodebook::word)
                .filter(word -> !word.isEmpty())
                .distinct()
                .count()
            == types.size();
    return labelled ? word(types.getOrDefault(type, "")) : word(type);
  }

  private static String word(String label) {
    return label
        .toLowerCase(Locale.ROOT)
        .replaceFirst(" records?$", "")
        .replaceAll("[^\\p{L}\\p{N}]+", " ")
        .strip()
        .replace(' ', '_');
  }

  private static Charset charset(DdiFile file) {
    try {
      return file.charset().isEmpty() ? UTF_8 : Charset.forName(file.charset());
    } catch (IllegalArgumentException unknown) {
      // Text beyond ASCII is then refused with the advice to name its encoding.
      return StandardCharsets.US_ASCII;
    }
  }

  private static String stem(String name) {
    return name.toLowerCase(Locale.ROOT).replaceFirst("\\..*", "");
  }
}
