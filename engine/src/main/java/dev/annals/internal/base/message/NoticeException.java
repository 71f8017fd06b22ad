package dev.annals.internal.base.message;

import dev.annals.AnnalsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A failure that says which parts of its message come from the data. */
public class NoticeException extends AnnalsException {
  private static final long serialVersionUID = 1L;

  private final transient UserNotice notice;

  public NoticeException(UserNotice notice) {
    this(notice, null);
  }

  public NoticeException(UserNotice notice, @Nullable Throwable cause) {
    super(notice.text());
    this.notice = notice;
    initCause(cause);
  }

  public UserNotice notice() {
    return notice;
  }

  /**
   * Any failure as a notice, without the path that the caller names. A message that is neither
   * marked nor the file system's may quote a cell, and so counts as a value.
   */
  public static UserNotice noticeOf(Exception failure, Path named) {
    if (failure instanceof NoticeException marked) {
      return marked.notice;
    }
    String cause = Phrases.cause(failure, named);
    return failure instanceof IOException || failure instanceof UncheckedIOException
        ? UserNotice.failure("file-error", cause)
        : UserNotice.failure("error", MarkedText.value(cause));
  }
}
