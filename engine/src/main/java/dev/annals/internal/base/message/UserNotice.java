package dev.annals.internal.base.message;

import dev.annals.Notice;
import java.util.List;
import java.util.Set;

/**
 * A notice as Annals makes it: {@code warning("mixed-dates", "the cell ", quoted(cell), " is
 * …").about(file)}. The pieces are those of {@link MarkedText#of}.
 *
 * @param body the text after the subject
 */
public record UserNotice(
    Level level, String kind, String subject, MarkedText body, List<String> remedy)
    implements Notice {
  public static UserNotice change(String kind, Object... pieces) {
    return of(Level.CHANGE, kind, pieces);
  }

  public static UserNotice note(String kind, Object... pieces) {
    return of(Level.NOTE, kind, pieces);
  }

  public static UserNotice warning(String kind, Object... pieces) {
    return of(Level.WARNING, kind, pieces);
  }

  public static UserNotice failure(String kind, Object... pieces) {
    return of(Level.FAILURE, kind, pieces);
  }

  private static UserNotice of(Level level, String kind, Object... pieces) {
    return new UserNotice(level, kind, "", MarkedText.of(pieces), List.of());
  }

  /**
   * The same notice about a file, register or part. An earlier subject becomes part of the body.
   */
  public UserNotice about(Object newSubject) {
    return new UserNotice(level, kind, newSubject.toString(), marked(), remedy);
  }

  public UserNotice withRemedy(String... arguments) {
    return new UserNotice(level, kind, subject, body, List.of(arguments));
  }

  UserNotice marking(Set<String> words) {
    return new UserNotice(level, kind, subject, body.marking(words), remedy);
  }

  /** The subject and the body. */
  public MarkedText marked() {
    return subject.isEmpty() ? body : MarkedText.of(subject, ": ", body);
  }

  @Override
  public String text() {
    return marked().text();
  }

  @Override
  public String textWithoutValues() {
    return marked().withoutValues();
  }

  @Override
  public List<String> values() {
    return body.values();
  }
}
