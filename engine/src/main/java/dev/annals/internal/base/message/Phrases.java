package dev.annals.internal.base.message;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.annals.AnnalsException;
import dev.annals.internal.sql.NameComparison;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** The phrases that messages share. */
public final class Phrases {
  private static final int LONGEST_LIST = 20;

  private Phrases() {}

  public static String number(long n) {
    return n >= 0 && n < 1000 ? Long.toString(n) : String.format(Locale.ROOT, "%,d", n);
  }

  /** Such as "1 row" or "2,500 rows". */
  public static String count(long n, String noun) {
    return number(n) + " " + noun + (n == 1 ? "" : "s");
  }

  /** The first few items, and how many more there are. */
  public static String some(Collection<String> items) {
    String shown = items.stream().limit(LONGEST_LIST).collect(joining(", "));
    return items.size() > LONGEST_LIST
        ? shown + " and " + number(items.size() - LONGEST_LIST) + " more"
        : shown;
  }

  /** Spells a constant as flags, recipes and tables do: {@code across-files}. */
  public static String spelled(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Returns the first characters of the text, and never half of a surrogate pair. */
  public static String cut(String text, int characters) {
    return text.substring(
        0, text.offsetByCodePoints(0, Math.min(characters, text.codePointCount(0, text.length()))));
  }

  /**
   * The item with this name, in any letter case.
   *
   * @param lacks begins the error if there is none, as in "bef has no column"
   */
  public static <T> T named(
      String name, Collection<T> items, Function<T, String> nameOf, String lacks) {
    for (T item : items) {
      if (NameComparison.fold(nameOf.apply(item)).equals(NameComparison.fold(name))) {
        return item;
      }
    }
    String nearest = NameComparison.nearest(name, items.stream().map(nameOf).toList());
    throw new AnnalsException(lacks + " " + name + "." + nearest);
  }

  /** Why something failed, without a class name, and without the path that the caller names. */
  public static String cause(Exception failure, Path named) {
    if (failure instanceof UncheckedIOException unchecked) {
      return cause(requireNonNull(unchecked.getCause()), named);
    }
    if (failure instanceof FileSystemException files) {
      return (named.toString().equals(files.getFile()) ? "" : files.getFile() + ": ")
          + reason(files);
    }
    boolean foreseen = failure instanceof AnnalsException || failure instanceof IOException;
    return foreseen && failure.getMessage() != null
        ? failure.getMessage()
        : "unexpected " + failure;
  }

  /** The failure as one that names the path. */
  public static AnnalsException about(Path path, Exception failure) {
    return new NoticeException(NoticeException.noticeOf(failure, path).about(path), failure);
  }

  private static String reason(FileSystemException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return "a file is in the way of this folder";
    }
    return requireNonNullElse(failure.getReason(), "cannot be used");
  }

  /** Such as "column a" or "columns a, b". */
  public static String columns(List<String> names) {
    return (names.size() == 1 ? "column " : "columns ") + some(names);
  }
}
