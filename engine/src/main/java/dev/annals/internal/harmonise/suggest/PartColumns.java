package dev.annals.internal.harmonise.suggest;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The columns of one part, in their order. They are certainly different questions, so whatever two
 * of them have in common proves nothing about a column of another part.
 */
final class PartColumns {
  private static final int SHORTEST_SERIES = 3;
  private static final Pattern LETTER = Pattern.compile("[a-z]");

  private final int index;
  private final List<MatchedColumn> columns = new ArrayList<>();
  private final SharedWords words;
  private final Map<Lookup, Map<Object, List<MatchedColumn>>> indexes = new HashMap<>();

  /**
   * The positions of the columns that {@link #isNumbered} was asked about, and of those that are.
   */
  private final BitSet judged = new BitSet();

  private final BitSet numbered = new BitSet();

  private enum Lookup {
    LABEL,
    LABEL_WORD,
    NAME,
    NAME_WORD,
    NAME_STEM,
    ANSWERS
  }

  PartColumns(int index, SharedWords words) {
    this.index = index;
    this.words = words;
  }

  SharedWords words() {
    return words;
  }

  int index() {
    return index;
  }

  List<MatchedColumn> columns() {
    return columns;
  }

  Optional<MatchedColumn> at(int position) {
    return position < 0 || position >= columns.size()
        ? Optional.empty()
        : Optional.of(columns.get(position));
  }

  List<MatchedColumn> labelled(TextWords label) {
    return find(Lookup.LABEL, label.key());
  }

  List<MatchedColumn> withLabelWord(String word) {
    return find(Lookup.LABEL_WORD, word);
  }

  List<MatchedColumn> named(TextWords name) {
    return find(Lookup.NAME, name.key());
  }

  List<MatchedColumn> withNameWord(String word) {
    return find(Lookup.NAME_WORD, word);
  }

  /** Whether a column has value labels that no other has, unlike "yes" and "no". */
  boolean hasOwnAnswers(MatchedColumn column) {
    return column.answers().size() > 1
        && find(Lookup.ANSWERS, Set.copyOf(column.answers().values())).size() == 1;
  }

  /** Whether a column's name, such as {@code Q52A} or {@code ITEM_C}, only gives its place. */
  boolean isNumbered(MatchedColumn column) {
    if (!judged.get(column.position())) {
      judged.set(column.position());
      numbered.set(column.position(), givesOnlyAPlace(column));
    }
    return numbered.get(column.position());
  }

  private boolean givesOnlyAPlace(MatchedColumn column) {
    String stem = stem(column.name());
    boolean hasCounter = stem.length() < column.name().key().length();
    return stem.length() <= (hasCounter && column.name().hasNumber() ? 3 : 1)
        || (hasCounter && find(Lookup.NAME_STEM, stem).size() >= SHORTEST_SERIES);
  }

  /** The words of a name before its first number, or before a single letter at its end. */
  private static String stem(TextWords name) {
    List<String> words = name.words();
    boolean endsInLetter =
        words.size() > 1 && LETTER.matcher(words.get(words.size() - 1)).matches();
    return words.stream()
        .limit(words.size() - (endsInLetter ? 1L : 0L))
        .takeWhile(word -> !TextWords.isNumber(word))
        .collect(joining());
  }

  private List<MatchedColumn> find(Lookup lookup, Object key) {
    return indexes.computeIfAbsent(lookup, this::build).getOrDefault(key, List.of());
  }

  private Map<Object, List<MatchedColumn>> build(Lookup lookup) {
    Map<Object, List<MatchedColumn>> built = new HashMap<>();
    for (MatchedColumn column : columns) {
      keys(lookup, column)
          .forEach(k -> built.computeIfAbsent(k, n -> new ArrayList<>(1)).add(column));
    }
    return built;
  }

  private static Set<?> keys(Lookup lookup, MatchedColumn column) {
    return switch (lookup) {
      case LABEL -> Set.of(column.label().key());
      case LABEL_WORD -> Set.copyOf(column.label().words());
      case NAME -> Set.of(column.name().key());
      case NAME_WORD -> Set.copyOf(column.name().words());
      case NAME_STEM -> Set.of(stem(column.name()));
      case ANSWERS -> Set.of(Set.copyOf(column.answers().values()));
    };
  }
}
