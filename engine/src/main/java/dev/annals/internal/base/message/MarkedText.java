package dev.annals.internal.base.message;

import static java.util.stream.Collectors.joining;

import dev.annals.internal.sql.NameComparison;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Text in which whatever comes from the data is marked, so that a log can leave it out. */
public record MarkedText(List<Span> spans) {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

  /** A stretch of the text, which is either Annals' own words or a value from the data. */
  public record Span(String text, boolean isValue) {}

  /** Joins the pieces. Any that is not itself marked text must hold nothing from the data. */
  public static MarkedText of(Object... pieces) {
    List<Span> spans = new ArrayList<>();
    for (Object piece : pieces) {
      spans.addAll(
          piece instanceof MarkedText marked
              ? marked.spans
              : List.of(new Span(piece.toString(), false)));
    }
    return new MarkedText(List.copyOf(spans));
  }

  /** A cell, code, label or expression, or a foreign message that may quote one. */
  public static MarkedText value(Object value) {
    return new MarkedText(List.of(new Span(value.toString(), true)));
  }

  /** A {@link #value} between double quotes. */
  public static MarkedText quoted(Object value) {
    return of('"', value(value), '"');
  }

  /** The pieces of {@link #of}, with a separator between them. */
  public static MarkedText join(String separator, Iterable<?> pieces) {
    List<Object> all = new ArrayList<>();
    for (Object piece : pieces) {
      all.add(all.isEmpty() ? "" : separator);
      all.add(piece);
    }
    return of(all.toArray());
  }

  /** The runs of letters and digits in a text, in upper case. */
  static Stream<String> words(String text) {
    return WORD.matcher(text).results().map(word -> NameComparison.fold(word.group()));
  }

  /** The same text, with each of these {@link #words} marked as a value wherever it stands. */
  MarkedText marking(Set<String> words) {
    List<Span> marked = new ArrayList<>();
    for (Span span : spans) {
      int done = 0;
      for (Matcher word = WORD.matcher(span.text); !span.isValue && word.find(); ) {
        if (words.contains(NameComparison.fold(word.group()))) {
          marked.add(new Span(span.text.substring(done, word.start()), false));
          marked.add(new Span(word.group(), true));
          done = word.end();
        }
      }
      marked.add(new Span(span.text.substring(done), span.isValue));
    }
    return new MarkedText(marked);
  }

  public String text() {
    return spans.stream().map(Span::text).collect(joining());
  }

  public String withoutValues() {
    return spans.stream().map(span -> span.isValue ? "[…]" : span.text).collect(joining());
  }

  public List<String> values() {
    return spans.stream().filter(Span::isValue).map(Span::text).toList();
  }

  /** Leaves out the values, so that text which is joined with {@code +} by mistake leaks none. */
  @Override
  public String toString() {
    return withoutValues();
  }
}
