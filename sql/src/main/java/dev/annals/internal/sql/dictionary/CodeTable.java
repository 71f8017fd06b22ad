package dev.annals.internal.sql.dictionary;

import static dev.annals.internal.sql.SqlFragments.expr;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.jooq.impl.DSL.condition;
import static org.jooq.impl.DSL.inline;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.Field;

/**
 * A table from codes to texts, written as SQL expressions whose cost hardly grows with the table.
 *
 * <p>A join would change the order of the rows. A CASE is slow to plan and tests the codes one by
 * one, and DuckDB copies a list or map constant item by item for every 2,048 rows. So the table is
 * packed into a few long strings, of which a cell's code picks one.
 *
 * @param holds whether the table has the cell's code
 * @param text the code's text, which means nothing where the table lacks the code
 */
record CodeTable(Condition holds, Field<?> text) {
  private static final int CODES_PER_BUCKET = 4;
  private static final int MOST_SLOTS_PER_CODE = 12;

  /** Outside a projection, or among other than ASCII, substr walks a string from its start. */
  private static final int SLOTS_PER_BLOCK = 256;

  private static final Pattern ENDS_IN_BLANK = Pattern.compile("(?U)\\s\\z");

  /** Returns the table for a BIGINT cell. No code may have more than 18 digits. */
  static CodeTable ofNumbers(Field<?> cell, Map<Long, String> texts) {
    long span = Collections.max(texts.keySet()) - Collections.min(texts.keySet()) + 1;
    if (span <= (long) MOST_SLOTS_PER_CODE * texts.size()
        && texts.values().stream().allMatch(CodeTable::fitsSlot)) {
      return slots(cell, texts, (int) span);
    }
    int count = BigInteger.valueOf(texts.size() / CODES_PER_BUCKET).nextProbablePrime().intValue();
    Field<?> bucket = expr("({0} & {1}) % {2}", cell, inline(Long.MAX_VALUE), inline(count));
    return new Buckets<>(texts, count, code -> (int) ((code & Long.MAX_VALUE) % count))
        .searchedFor(expr("cast({0} as varchar)", cell), bucket);
  }

  /** Returns the table for a VARCHAR cell. It hashes by MD5, which no version of DuckDB changes. */
  static CodeTable ofTexts(Field<?> cell, Map<String, String> texts) {
    int count = Integer.highestOneBit(texts.size() * 2 / CODES_PER_BUCKET + 1);
    Field<?> bucket = expr("cast(md5_number({0}) & {1} as bigint)", cell, inline(count - 1));
    return new Buckets<>(texts, count, code -> lowBitsOfMd5(code) & (count - 1))
        .searchedFor(cell, bucket);
  }

  private static boolean fitsSlot(String text) {
    return text.length() <= 20 && !ENDS_IN_BLANK.matcher(text).find();
  }

  /** Codes that lie close together each have a slot, at their distance from the lowest. */
  private static CodeTable slots(Field<?> cell, Map<Long, String> texts, int span) {
    long lowest = Collections.min(texts.keySet());
    Field<?> slot = expr("({0} - {1})", cell, inline(lowest));
    int width = Math.max(1, texts.values().stream().mapToInt(CodeTable::length).max().orElse(0));
    List<String> padded = new ArrayList<>();
    StringBuilder taken = new StringBuilder();
    for (long code = lowest; code < lowest + span; code++) {
      String text = texts.getOrDefault(code, "");
      padded.add(text + " ".repeat(width - length(text)));
      taken.append(texts.containsKey(code) ? '1' : '0');
    }
    Condition holds =
        condition("{0} between {1} and {2}", cell, inline(lowest), inline(lowest + span - 1));
    if (span > texts.size()) {
      holds =
          condition(
              "case when {0} then get_bit(cast({1} as bit), cast({2} as integer)) = 1 end",
              holds, inline(taken.toString()), slot);
    }
    List<String> blocks = new ArrayList<>();
    for (int first = 0; first < span; first += SLOTS_PER_BLOCK) {
      blocks.add(String.join("", padded.subList(first, Math.min(span, first + SLOTS_PER_BLOCK))));
    }
    Field<?> block =
        pick(
            blocks,
            unusedCharacters(blocks).get(0),
            expr("divide({0}, {1})", slot, inline(SLOTS_PER_BLOCK)));
    Field<?> text =
        expr(
            "substr({0}, ({1} & {2}) * {3} + 1, {3})",
            block, slot, inline(SLOTS_PER_BLOCK - 1), inline(width));
    boolean isPadded = texts.values().stream().anyMatch(one -> length(one) < width);
    return new CodeTable(holds, isPadded ? expr("rtrim({0})", text) : text);
  }

  /** A hash table, whose buckets read like {@code ;101=North;147=South}. */
  private record Buckets<K>(Map<K, String> texts, int count, ToIntFunction<K> bucketOf) {
    CodeTable searchedFor(Field<?> code, Field<?> index) {
      List<String> marks =
          unusedCharacters(
              Stream.concat(texts.keySet().stream().map(String::valueOf), texts.values().stream())
                  .toList());
      String start = marks.get(0);
      String equals = marks.get(1);
      String between = marks.get(2);
      List<String> buckets = new ArrayList<>(Collections.nCopies(count, ""));
      texts.forEach(
          (key, text) -> {
            int at = bucketOf.applyAsInt(key);
            buckets.set(at, buckets.get(at) + start + key + equals + text);
          });
      Field<?> bucket = pick(buckets, between, index);
      // A cell that holds the starting mark must not match across two entries.
      Field<?> entry =
          expr(
              "({1} || replace({0}, {1}, {2}) || {3})",
              code, inline(start), inline(between), inline(equals));
      return new CodeTable(
          condition("contains({0}, {1})", bucket, entry),
          expr("split_part(split_part({0}, {1}, 2), {2}, 1)", bucket, entry, inline(start)));
    }
  }

  /** Returns the item at an index from 0. One literal is much quicker to plan than a list. */
  private static Field<?> pick(List<String> items, String separator, Field<?> index) {
    return expr(
        "string_split({0}, {1})[{2} + 1]",
        inline(String.join(separator, items)), inline(separator), index);
  }

  /** Returns three characters that none of the texts has. */
  private static List<String> unusedCharacters(Collection<String> texts) {
    BitSet used = new BitSet();
    texts.forEach(text -> text.codePoints().forEach(used::set));
    used.set(Character.MIN_SURROGATE, Character.MAX_SURROGATE + 1);
    return Stream.concat(
            ";=|~^#@".chars().boxed(), Stream.iterate((int) '\u2460', next -> next + 1))
        .filter(character -> !used.get(character))
        .limit(3)
        .map(Character::toString)
        .toList();
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Returns the lowest 32 bits of DuckDB's {@code md5_number}. */
  private static int lowBitsOfMd5(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8));
      return Integer.reverseBytes(new BigInteger(digest, 0, Integer.BYTES).intValue());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java has MD5", e);
    }
  }
}
