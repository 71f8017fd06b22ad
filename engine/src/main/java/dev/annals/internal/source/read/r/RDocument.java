package dev.annals.internal.source.read.r;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A serialized object or workspace, whose small vectors can be read whole. It is for one thread.
 */
final class RDocument {
  private static final int MAX_VALUES = 1_000_000;
  private static final int MAX_TEXT_BYTES = 64 << 20;
  private static final int HEAD = 16;
  private static final Pattern START = Pattern.compile("(RD[XAB][23]\r?\n)?([XAB])\r?\n");

  /**
   * What the C locale calls its encoding. A session in it passes on whatever bytes it was given.
   */
  private static final Pattern NO_ENCODING =
      Pattern.compile("(?i)ANSI_X3.4-1968|(US-)?ASCII|646|C|");

  private final RInput in;
  private final boolean isWorkspace;
  private final long body;
  private final Optional<String> encoding;
  private RStringDecoder decoder = new RStringDecoder(UTF_8);

  /** Reads the header. */
  RDocument(RandomAccessBytes bytes) throws IOException {
    byte[] head = new byte[(int) Math.min(HEAD, bytes.size())];
    bytes.read(0, head, 0, head.length);
    Matcher start = START.matcher(new String(head, ISO_8859_1));
    if (!start.lookingAt()) {
      throw RInput.damaged();
    }
    isWorkspace = start.group(1) != null;
    in = new RInput(bytes, RInput.Spelling.values()["XBA".indexOf(start.group(2))]);
    in.seek(start.end());
    int version = in.integer();
    in.integer(); // The release of R that wrote it.
    in.integer(); // The oldest release that reads it.
    RString name = new RString();
    if (version != 2 && !(version == 3 && in.characters(name))) {
      throw RInput.damaged();
    }
    encoding =
        Optional.of(Phrases.cut(decoder.lenient(name), 64))
            .filter(text -> !NO_ENCODING.matcher(text).matches());
    body = in.position();
  }

  /** The encoding of the session that wrote the file, which version 2 does not record. */
  Optional<String> encoding() {
    return encoding;
  }

  /**
   * Parses the objects by name, with unmarked text in this encoding. A lone object's name is empty.
   */
  Map<String, RObject> objects(Charset charset) throws IOException {
    decoder = new RStringDecoder(charset);
    in.seek(body);
    RParser parser = new RParser(in, decoder);
    return isWorkspace ? parser.namedValues() : Map.of("", parser.object());
  }

  RInput input() {
    return in;
  }

  /** Returns a character vector with NA as empty text, or nothing for any other object. */
  List<String> strings(RObject vector) throws IOException {
    List<String> strings = new ArrayList<>();
    if (vector.type() == RType.STRING) {
      RElements.ElementCursor cursor = whole(vector);
      RString text = new RString();
      for (long i = 0; i < vector.length(); i++) {
        strings.add(cursor.string(text) ? decoder.lenient(text) : "");
      }
    }
    return strings;
  }

  /** Returns the first string of an attribute, or an empty one. */
  String string(RObject object, String attribute) throws IOException {
    return strings(object.attribute(attribute)).stream().findFirst().orElse("");
  }

  /** Returns a vector of numbers, or nothing for any other object. */
  double[] numbers(RObject vector) throws IOException {
    if (!vector.type().isNumber()) {
      return new double[0];
    }
    RElements.ElementCursor cursor = whole(vector);
    double[] numbers = new double[(int) vector.length()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = RNumbers.value(cursor.number());
    }
    return numbers;
  }

  /** Returns the items of a list by name. Of two with one name, the first counts. */
  Map<String, RObject> items(RObject list) throws IOException {
    Map<String, RObject> items = new LinkedHashMap<>();
    List<String> names = list.hasItems() ? strings(list.attribute("names")) : List.of();
    for (int i = 0; i < Math.min(names.size(), list.items().size()); i++) {
      items.putIfAbsent(names.get(i), list.items().get(i));
    }
    return items;
  }

  List<String> classes(RObject object) throws IOException {
    return strings(object.attribute("class"));
  }

  private RElements.ElementCursor whole(RObject vector) throws IOException {
    if (vector.length() > MAX_VALUES || vector.elements().textBytes() > MAX_TEXT_BYTES) {
      throw new UnreadableSource(
          "it has a table of labels longer than the "
              + Phrases.count(MAX_VALUES, "label")
              + " or 64 MiB that Annals reads");
    }
    return vector.elements().from(in, 0);
  }
}
