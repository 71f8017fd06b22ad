package dev.annals.internal.base.message;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** Text in which whatever comes from the data is marked, so that a log can leave it out. */
public record MarkedText(List<Span> spans) {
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
