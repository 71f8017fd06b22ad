package dev.annals.internal.sql.dictionary;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;

/**
 * What a source says of the codes in one of its columns. Each code is in its plain spelling.
 *
 * @param labels by code
 * @param missing the codes and ranges that it declares missing, as a {@link Recode} names them
 */
public record SourceCodes(Map<String, String> labels, List<String> missing) {
  public static final SourceCodes NONE = new SourceCodes(Map.of(), List.of());

  /** The codes in use. Thousands of columns, in each of many years, have a few between them. */
  private static final Map<SourceCodes, WeakReference<SourceCodes>> IN_USE = new WeakHashMap<>();

  /** Returns these codes, or others in use that are the same and in the same order. */
  public SourceCodes shared() {
    synchronized (IN_USE) {
      SourceCodes other = IN_USE.computeIfAbsent(this, WeakReference::new).get();
      return other != null
              && Arrays.equals(other.labels.keySet().toArray(), labels.keySet().toArray())
          ? other
          : this;
    }
  }

  public boolean isEmpty() {
    return labels.isEmpty() && missing.isEmpty();
  }

  /** Joins the codes of two sources of one part. Where both label a code, the later one wins. */
  public SourceCodes and(SourceCodes later) {
    Map<String, String> both = new LinkedHashMap<>(labels);
    both.putAll(later.labels);
    return new SourceCodes(
        both, Stream.concat(missing.stream(), later.missing.stream()).distinct().toList());
  }

  /** Whether the other gives one of these codes another label, or has other missing codes. */
  public boolean contradicts(SourceCodes other) {
    return !Set.copyOf(missing).equals(Set.copyOf(other.missing))
        || !and(other).labels.equals(other.and(this).labels);
  }
}
