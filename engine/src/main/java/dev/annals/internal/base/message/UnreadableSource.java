package dev.annals.internal.base.message;

import dev.annals.AnnalsException;
import java.nio.charset.Charset;
import java.util.List;

/**
 * A source cannot be read. The message gives the place and the cause; the caller names the file.
 */
public final class UnreadableSource extends AnnalsException {
  private static final long serialVersionUID = 1L;

  private final transient List<String> remedy;

  public UnreadableSource(String cause) {
    this(cause, List.of());
  }

  private UnreadableSource(String cause, List<String> remedy) {
    super(cause);
    this.remedy = remedy;
  }

  public static UnreadableSource cutShort() {
    return new UnreadableSource("the file is cut short, or damaged. Copy it again");
  }

  public static UnreadableSource cutShort(long present, long declared, String noun) {
    return new UnreadableSource(
        "the file is cut short: it holds "
            + Phrases.number(present)
            + " of its "
            + Phrases.count(declared, noun)
            + ". Copy it again");
  }

  /** Bytes at some place do not decode. */
  public static UnreadableSource encoding(String file, String place, Charset tried) {
    String likely = tried.name().equals("windows-1252") ? "utf-8" : "windows-1252";
    String argument = file + "=" + likely;
    return new UnreadableSource(
        place
            + " is not "
            + tried.name()
            + " text. Name the file's encoding, for example with --encoding "
            + argument,
        List.of("--encoding", argument));
  }

  List<String> remedy() {
    return remedy;
  }
}
