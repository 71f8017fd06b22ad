package dev.annals.internal.source.read.fixed;

import dev.annals.internal.base.message.MarkedText;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.MissingResourceException;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * An element of a DDI codebook, with only those of its descendants that say how to read the data.
 */
record DdiElement(
    String name, Map<String, String> attributes, StringBuilder text, List<DdiElement> children) {
  private static final int MAX_TEXT = 10_000;
  private static final int MAX_CHILDREN = 200_000;
  private static final Set<String> KEPT =
      Set.of(
          "location", "labl", "catgry", "catValu", "varFormat", "fileName", "fileType", "recGrp");
  private static final Set<String> WITH_TEXT = Set.of("labl", "catValu", "fileName");

  /** Elements that only hold kept ones. */
  private static final Set<String> OPENED = Set.of("fileTxt", "fileStrc");

  /** Hands over each description of a file or a variable. */
  static void visit(InputStream in, Consumer<DdiElement> visitor) {
    try {
      XMLStreamReader xml = new BoundedXml(in);
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT
            && Set.of("fileDscr", "var").contains(xml.getLocalName())) {
          visitor.accept(read(xml, new AtomicInteger()));
        }
      }
    } catch (XMLStreamException | MissingResourceException e) {
      // The JDK's parser lacks the message for some faults in a DTD, and then throws the latter.
      throw new UnreadableSource(
          "it is not sound XML: ",
          MarkedText.value(String.valueOf(e.getMessage()).replace('\n', ' ')));
    }
  }

  /** The attribute's value, or an empty string. */
  String attribute(String key) {
    return attributes.getOrDefault(key, "");
  }

  /** The words of an attribute that lists several. */
  List<String> words(String key) {
    return attribute(key).isEmpty() ? List.of() : List.of(attribute(key).split("\\s+"));
  }

  Stream<DdiElement> all(String child) {
    return children.stream().filter(one -> one.name.equals(child));
  }

  /** The first such child, or one without attributes or text. */
  DdiElement first(String child) {
    return all(child)
        .findFirst()
        .orElseGet(() -> new DdiElement(child, Map.of(), new StringBuilder(), List.of()));
  }

  String textOf(String child) {
    return first(child).text.toString().strip().replaceAll("\\s+", " ");
  }

  private static DdiElement read(XMLStreamReader xml, AtomicInteger count)
      throws XMLStreamException {
    if (count.incrementAndGet() > MAX_CHILDREN) {
      throw new UnreadableSource(
          "one of its variables has more than " + Phrases.count(MAX_CHILDREN, "element"));
    }
    Map<String, String> attributes = new HashMap<>();
    for (int i = 0; i < xml.getAttributeCount(); i++) {
      attributes.put(xml.getAttributeLocalName(i), xml.getAttributeValue(i).strip());
    }
    DdiElement element =
        new DdiElement(
            xml.getLocalName(), Map.copyOf(attributes), new StringBuilder(0), new ArrayList<>(0));
    element.readContent(xml, true, count);
    return element;
  }

  private void readContent(XMLStreamReader xml, boolean keeping, AtomicInteger count)
      throws XMLStreamException {
    while (xml.next() != XMLStreamConstants.END_ELEMENT) {
      if (xml.isStartElement() && keeping && KEPT.contains(xml.getLocalName())) {
        children.add(read(xml, count));
      } else if (xml.isStartElement()) {
        readContent(xml, keeping && OPENED.contains(xml.getLocalName()), count);
      } else if ((xml.isCharacters() || xml.getEventType() == XMLStreamConstants.CDATA)
          && WITH_TEXT.contains(name)) {
        text.append(
            xml.getTextCharacters(),
            xml.getTextStart(),
            Math.min(xml.getTextLength(), MAX_TEXT - text.length()));
      }
    }
  }
}
