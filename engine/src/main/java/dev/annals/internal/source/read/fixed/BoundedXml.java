package dev.annals.internal.source.read.fixed;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.util.StreamReaderDelegate;
import org.apache.commons.io.input.ProxyInputStream;

/** An XML parser for files from anywhere: it loads no entity or DTD, and holds little at a time. */
final class BoundedXml extends StreamReaderDelegate {
  private static final int MAX_DEPTH = 100;
  private static final int TEXT_CHUNK = 10_000;

  /** The parser hands text over in pieces, but holds a tag or a comment whole. */
  private static final int MAX_TAG = 1 << 20;

  private long sinceEvent;

  BoundedXml(InputStream in) throws XMLStreamException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
    factory.setProperty("jdk.xml.cdataChunkSize", TEXT_CHUNK);
    setParent(
        factory.createXMLStreamReader(
            new ProxyInputStream(in) {
              @Override
              protected void afterRead(int count) {
                sinceEvent += count;
                if (sinceEvent > MAX_TAG) {
                  throw new UnreadableSource(
                      "it has a tag or a comment of more than " + Phrases.count(MAX_TAG, "byte"));
                }
              }
            }));
  }

  @Override
  public int next() throws XMLStreamException {
    sinceEvent = 0;
    return super.next();
  }
}
