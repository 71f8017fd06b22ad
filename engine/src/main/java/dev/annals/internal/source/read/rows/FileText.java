package dev.annals.internal.source.read.rows;

import static dev.annals.internal.base.message.UserNotice.warning;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadSetting;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import dev.annals.internal.source.read.vector.TextDecoder;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decodes a statistical file's names and labels, and gathers the warnings about the file. */
public final class FileText {
  /** What Windows used in the West in the years when these formats recorded no encoding. */
  public static final Charset ASSUMED = Charset.forName("windows-1252");

  private final String name;
  private final Charset charset;
  private final boolean assumed;
  private final TextDecoder decoder;
  private final Set<UserNotice> warnings = new LinkedHashSet<>();
  private final Set<String> badLabels = new LinkedHashSet<>();

  /** Takes the encoding that the file declares, if any. The user's encoding overrules it. */
  public FileText(SourceInput input, ReadSettings settings, Optional<Charset> declared) {
    name = input.name();
    charset = settings.charset().or(() -> declared).orElse(ASSUMED);
    assumed = settings.charset().isEmpty() && declared.isEmpty();
    decoder = new TextDecoder(charset);
    if (declared.isPresent() && !declared.get().equals(charset)) {
      String text = "it was read as %s, as asked, though its header says %s";
      warn("encoding-overruled", text.formatted(charset.name(), declared.get().name()));
    }
  }

  /**
   * The charset of this name. One that Java lacks is refused, unless the user has named another.
   */
  public static Optional<Charset> declared(
      String charset, SourceInput input, ReadSettings settings) {
    try {
      return Optional.of(Charset.forName(charset));
    } catch (IllegalArgumentException unknown) {
      if (settings.has(ReadSetting.ENCODING)) {
        return Optional.empty();
      }
      throw new UnreadableSource(
          "its header names the encoding "
              + charset
              + ", which Annals does not know. Name it with --encoding "
              + input.name()
              + "=NAME");
    }
  }

  /** Decodes a name or a code, without its padding. {@code what} names it in messages. */
  public String of(byte[] bytes, String what) {
    TextDecoder.DecodedText text = decode(bytes);
    switch (text.outcome()) {
      case UNDECODABLE -> throw undecodable(what);
      case CUT ->
          warn("cut-character", what + " ends in the middle of a character, which was left out");
      case DECODED -> beyondAscii();
      case ASCII -> {}
    }
    return text.string().replace("\0", "");
  }

  /** Decodes a label. One that does not decode costs only its bad bytes, and a warning. */
  public String label(byte[] bytes, String what) {
    if (decode(bytes).outcome() != TextDecoder.Outcome.UNDECODABLE) {
      return of(bytes, what);
    }
    badLabels.add(what);
    return new String(bytes, charset).replace("\0", "").stripTrailing();
  }

  /** The bytes from a place up to the first zero byte. */
  public static byte[] terminated(byte[] bytes, int from) {
    int end = from;
    while (end < bytes.length && bytes[end] != 0) {
      end++;
    }
    return Arrays.copyOfRange(bytes, from, end);
  }

  /** Adds a warning, unless it was given before. The pieces are those of {@link MarkedText#of}. */
  public void warn(String kind, Object... pieces) {
    warn(warning(kind, pieces));
  }

  public void warn(UserNotice warning) {
    warnings.add(warning);
  }

  public List<UserNotice> warnings() {
    List<UserNotice> all = new ArrayList<>(warnings);
    if (!badLabels.isEmpty()) {
      all.add(
          warning(
              "undecodable-label",
              "bytes that are not " + charset.name() + " text became U+FFFD in ",
              Phrases.some(List.copyOf(badLabels)),
              ". No cell is affected. If all of the file is in another encoding, --encoding names"
                  + " it"));
    }
    return all;
  }

  Charset charset() {
    return charset;
  }

  private TextDecoder.DecodedText decode(byte[] padded) {
    return decoder.decode(padded, 0, TextDecoder.unpadded(padded, 0, padded.length));
  }

  void beyondAscii() {
    if (assumed) {
      warn(
          "encoding-assumed",
          "its header names no encoding, so its text was read as "
              + charset.name()
              + "; --encoding names another");
    }
  }

  UnreadableSource undecodable(String place) {
    return UnreadableSource.encoding(name, place, charset);
  }
}
