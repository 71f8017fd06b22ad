package dev.annals.internal.base.message;

import java.nio.charset.Charset;

/**
 * A source cannot be read. The message gives the place and the cause; the caller names the file.
 */
public final class UnreadableSource extends NoticeException {
  private static final long serialVersionUID = 1L;

  /** The cause is given in the pieces of {@link MarkedText#of}. */
  public UnreadableSource(Object... cause) {
    this(UserNotice.failure("unreadable-source", cause));
  }

  public UnreadableSource(UserNotice notice) {
    super(notice);
  }

  public static UnreadableSource damaged(String how) {
    return new UnreadableSource("the file is damaged: " + how);
  }

  /** Refuses what exceeds a limit. The words begin the message, as in "it has a text longer". */
  public static UnreadableSource beyondLimit(String words, long limit, String unit) {
    return new UnreadableSource(
        words + " than the " + Phrases.count(limit, unit) + " that Annals reads");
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

  /** Refuses bytes that do not decode, and offers the likeliest other encoding. */
  public static UnreadableSource encoding(String file, String place, Charset tried) {
    String likely = tried.name().equals("windows-1252") ? "utf-8" : "windows-1252";
    String argument = file + "=" + likely;
    return new UnreadableSource(
        UserNotice.failure(
                "wrong-encoding",
                place
                    + " is not "
                    + tried.name()
                    + " text. Name the file's encoding, for example with --encoding "
                    + argument)
            .withRemedy("--encoding", argument));
  }
}
