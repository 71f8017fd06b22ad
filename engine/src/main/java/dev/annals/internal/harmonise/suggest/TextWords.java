package dev.annals.internal.harmonise.suggest;

import static dev.annals.internal.sql.NameComparison.fold;

import dev.annals.internal.base.message.Phrases;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The words of a label or a name, without case, accents and punctuation. No language is assumed.
 *
 * @param key equal for texts that differ only in those, and in their spaces
 */
record TextWords(List<String> words, String key) {
  static final TextWords NONE = new TextWords(List.of(), "");

  /** Stands for the part's own year, so that "Income 2018" and "Income 2019" are one label. */
  private static final String OWN_YEAR = "@";

  private static final int LONGEST_TEXT = 1000;
  private static final String UNSPACED =
      "\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}";
  private static final Pattern WORD =
      Pattern.compile("([" + UNSPACED + "]+)|\\p{N}+|[\\p{L}\\p{M}&&[^" + UNSPACED + "]]+");
  private static final Pattern ACCENT = Pattern.compile("[\\u0300-\\u036f]");
  private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

  /** Such as "Q12a.", "59b)", "[V3]" or "P4_2 -". */
  private static final Pattern LEADING_NUMBER =
      Pattern.compile(
          "^[\\[(]?(\\p{L}{1,4}[._-]?)?\\d[\\w.-]*([.:)\\]]\\s+|\\s+[:|\\p{Pd}]\\s+)"
              + "|^[\\[(]?\\p{L}{0,2}\\d[\\w-]*[.:)\\]、](?=\\p{L})"
              + "|^[QqVvPpFf]\\d[\\w.-]*\\s+|^\\d+(\\.\\d+){2,}\\s+");

  /** Such as "Frage 12:", which is a question's number only if the column's name has it too. */
  private static final Pattern NUMBER_AFTER_WORD =
      Pattern.compile("^(?:\\p{L}+\\.? ?)?0*(\\d+)[\\w.]*\\s*[.:)\\p{Pd}]?\\s+");

  /** Such as "EA-ROAD. " or "hh_size: ". */
  private static final Pattern NAME_AND_STOP = Pattern.compile("\\S+[.:] ");

  private static final Pattern TRAILING_NUMBER =
      Pattern.compile("[\\[(]\\p{L}{1,3}\\.?\\d[\\w.-]*[\\])]$");

  static TextWords of(String text) {
    return ofWords(split(text));
  }

  /** A name's words. Its part's year counts as the same word in every year, also as two digits. */
  static TextWords ofName(String name, @Nullable Integer year) {
    return ofHumps(name).asNameIn(year);
  }

  /** The words of a name, in which a capital after a small letter begins a new one. */
  static TextWords ofHumps(String name) {
    return of(CAMEL_HUMP.matcher(name).replaceAll(" "));
  }

  /** Returns a name's words with the part's year, of four digits or two, made general. */
  TextWords asNameIn(@Nullable Integer year) {
    int last = words.size() - 1;
    TextWords general = withoutYear(year);
    if (year == null
        || last <= 0
        || general.words.get(0).length() <= 2
        || !general.words.get(last).equals((year % 100 < 10 ? "0" : "") + year % 100)) {
      return general;
    }
    List<String> replaced = new ArrayList<>(general.words);
    replaced.set(last, OWN_YEAR);
    return ofWords(replaced);
  }

  /**
   * A label's words, without the question's number. A label that only repeats the name has none.
   */
  static TextWords ofLabel(String label, String name, @Nullable Integer year) {
    return Label.of(label).words(of(name), year);
  }

  /**
   * What can be said of a label without its column's name.
   *
   * @param whole all its words
   * @param bare its words without what is a question's number whatever the name
   * @param number what may be a question's number at its start, if the name has it too
   * @param afterNumber its words if that is so
   */
  record Label(
      TextWords whole,
      TextWords bare,
      @Nullable String number,
      TextWords afterNumber,
      boolean beginsWithStop) {
    static Label of(String label) {
      String text =
          Normalizer.normalize(Phrases.cut(label, LONGEST_TEXT), Normalizer.Form.NFKC).strip();
      TextWords whole = TextWords.of(text);
      boolean hasStop = NAME_AND_STOP.matcher(text).lookingAt();
      Matcher leading = LEADING_NUMBER.matcher(text);
      if (leading.find()) {
        return new Label(whole, from(text, leading.end(), whole), null, NONE, hasStop);
      }
      Matcher afterWord = NUMBER_AFTER_WORD.matcher(text);
      TextWords bare = from(text, 0, whole);
      return afterWord.find()
          ? new Label(whole, bare, afterWord.group(1), from(text, afterWord.end(), whole), hasStop)
          : new Label(whole, bare, null, NONE, hasStop);
    }

    TextWords words(TextWords name, @Nullable Integer year) {
      if (whole.key.equals(name.key) && name.hasNumber()) {
        return NONE;
      }
      TextWords words = isNumberOf(name) ? afterNumber : bare;
      int length = name.words.size();
      int rest = whole.words.size() - length;
      boolean beginsWithName =
          rest > 0
              && whole.words.subList(0, length).equals(name.words)
              && (name.hasNumber()
                  ? name.words.get(0).length() <= 3
                  : length > 1 && beginsWithStop);
      if (beginsWithName && rest < words.words.size()) {
        words = ofWords(whole.words.subList(length, length + rest));
      }
      return words.withoutYear(year);
    }

    private boolean isNumberOf(TextWords name) {
      return number != null
          && !name.isEmpty()
          && name.words.get(0).length() <= 2
          && name.words.stream().anyMatch(word -> word.matches("0*" + number));
    }

    /** Returns the words from a place on, without a question's number at the end. */
    private static TextWords from(String text, int start, TextWords whole) {
      String rest = TRAILING_NUMBER.matcher(text.substring(start)).replaceFirst("");
      return rest.length() == text.length() ? whole : TextWords.of(rest);
    }
  }

  boolean isEmpty() {
    return words.isEmpty();
  }

  boolean hasNumber() {
    return words.stream().anyMatch(TextWords::isNumber);
  }

  static boolean isNumber(String word) {
    return Character.isDigit(word.charAt(0));
  }

  private TextWords withoutYear(@Nullable Integer year) {
    if (!words.contains(String.valueOf(year))) {
      return this;
    }
    List<String> general = new ArrayList<>(words);
    Collections.replaceAll(general, String.valueOf(year), OWN_YEAR);
    return ofWords(general);
  }

  private static TextWords ofWords(List<String> words) {
    StringBuilder key = new StringBuilder();
    words.forEach(word -> key.append(word).append(isNumber(word) ? "." : ""));
    return new TextWords(List.copyOf(words), key.toString());
  }

  /** Scripts without spaces are cut into overlapping pairs of characters. */
  private static List<String> split(String text) {
    String plain =
        Normalizer.normalize(
            ACCENT.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll(""),
            Normalizer.Form.NFC);
    List<String> words = new ArrayList<>();
    for (Matcher word = WORD.matcher(fold(plain).toLowerCase(Locale.ROOT)); word.find(); ) {
      if (word.group(1) == null) {
        words.add(word.group());
        continue;
      }
      int[] characters = word.group().codePoints().toArray();
      for (int i = 0; i < Math.max(1, characters.length - 1); i++) {
        words.add(new String(characters, i, Math.min(2, characters.length)));
      }
    }
    return words;
  }
}
