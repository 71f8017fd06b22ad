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
    List<String> words = withoutYear(split(CAMEL_HUMP.matcher(name).replaceAll(" ")), year);
    int last = words.size() - 1;
    if (year != null
        && last > 0
        && words.get(0).length() > 2
        && words.get(last).equals(String.format(Locale.ROOT, "%02d", year % 100))) {
      words.set(last, OWN_YEAR);
    }
    return ofWords(words);
  }

  /**
   * A label's words, without the question's number. A label that only repeats the name has none.
   */
  static TextWords ofLabel(String label, String name, @Nullable Integer year) {
    String text =
        Normalizer.normalize(Phrases.cut(label, LONGEST_TEXT), Normalizer.Form.NFKC).strip();
    TextWords named = of(name);
    List<String> whole = split(text);
    if (ofWords(whole).key.equals(named.key) && named.hasNumber()) {
      return NONE;
    }
    String bare = TRAILING_NUMBER.matcher(withoutNumber(text, named)).replaceFirst("");
    List<String> words = bare.length() == text.length() ? whole : split(bare);
    int length = named.words.size();
    boolean beginsWithName =
        whole.size() > length
            && whole.subList(0, length).equals(named.words)
            && (named.hasNumber()
                ? named.words.get(0).length() <= 3
                : length > 1 && NAME_AND_STOP.matcher(text).lookingAt());
    if (beginsWithName && whole.size() - length < words.size()) {
      words = whole.subList(length, whole.size());
    }
    return ofWords(withoutYear(words, year));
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

  private static String withoutNumber(String text, TextWords name) {
    Matcher number = LEADING_NUMBER.matcher(text);
    if (number.find()) {
      return text.substring(number.end());
    }
    Matcher afterWord = NUMBER_AFTER_WORD.matcher(text);
    boolean isInName =
        afterWord.find()
            && !name.isEmpty()
            && name.words.get(0).length() <= 2
            && name.words.stream().anyMatch(word -> word.matches("0*" + afterWord.group(1)));
    return isInName ? text.substring(afterWord.end()) : text;
  }

  private static List<String> withoutYear(List<String> words, @Nullable Integer year) {
    List<String> general = new ArrayList<>(words);
    Collections.replaceAll(general, String.valueOf(year), OWN_YEAR);
    return general;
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
