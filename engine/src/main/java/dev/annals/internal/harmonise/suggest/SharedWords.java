package dev.annals.internal.harmonise.suggest;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The words of a register's names, labels and value labels. Most of them recur in every part, so
 * each is worked out and held once. Several threads may ask at a time.
 */
final class SharedWords {
  private static final Pattern LEADING_CODE = Pattern.compile("^-?\\d+[.)=] +(?=\\p{L})");

  private final Map<String, TextWords> texts = new ConcurrentHashMap<>();
  private final Map<String, TextWords> names = new ConcurrentHashMap<>();
  private final Map<String, TextWords.Label> labels = new ConcurrentHashMap<>();
  private final Map<String, String> answerKeys = new ConcurrentHashMap<>();
  private final Map<Map<String, String>, Map<String, String>> answers = new ConcurrentHashMap<>();

  TextWords ofName(String name, @Nullable Integer year) {
    return names.computeIfAbsent(name, TextWords::ofHumps).asNameIn(year);
  }

  TextWords ofLabel(String label, String name, @Nullable Integer year) {
    return labels
        .computeIfAbsent(label, TextWords.Label::of)
        .words(texts.computeIfAbsent(name, TextWords::of), year);
  }

  /** Returns value labels without case and punctuation, by their codes without padding. */
  Map<String, String> answers(Map<String, String> valueLabels) {
    return answers.computeIfAbsent(
        valueLabels,
        given -> {
          Map<String, String> keys = new HashMap<>();
          given.forEach((code, text) -> keys.put(ValueSample.plain(code), answerKey(text)));
          return keys;
        });
  }

  /** Returns a value label's key, without a code that it begins with. */
  private String answerKey(String label) {
    return answerKeys.computeIfAbsent(
        label, text -> TextWords.of(LEADING_CODE.matcher(text).replaceFirst("")).key());
  }
}
