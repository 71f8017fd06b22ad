package dev.annals.internal.store.files;

import static java.util.Comparator.comparing;

import dev.annals.internal.sql.dictionary.Part;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Names a part by its register and its year, which is null for the undated part. */
public record PartKey(String register, @Nullable Integer year) implements Comparable<PartKey> {
  private static final Comparator<PartKey> ORDER =
      comparing(PartKey::register).thenComparing(PartKey::year, Part.YEAR_ORDER);

  @Override
  public int compareTo(PartKey other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return year == null ? register : register + " " + year;
  }
}
