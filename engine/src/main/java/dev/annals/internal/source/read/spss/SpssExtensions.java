package dev.annals.internal.source.read.spss;

import static dev.annals.internal.sql.NameComparison.fold;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.annals.internal.base.message.UnreadableSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The extension records, by their subtype. Names in them have each byte as a character. */
record SpssExtensions(Map<Integer, byte[]> records, ByteOrder order) {
  private static final int CODE_PAGE = 28;

  /** The code pages that Java does not know as "cp" and the number. */
  private static final Map<Integer, String> CODE_PAGES =
      Map.of(
          65001,
          "UTF-8",
          20127,
          "US-ASCII",
          932,
          "windows-31j",
          936,
          "GBK",
          949,
          "x-windows-949",
          950,
          "x-windows-950",
          51949,
          "EUC-KR",
          54936,
          "GB18030",
          10000,
          "x-MacRoman",
          20866,
          "KOI8-R");

  private static final int ISO_8859 = 28_590;

  /**
   * Returns the declared encoding. The code pages up to 4 say only that it is some kind of ASCII.
   */
  Optional<String> encoding() {
    String name = text(SpssRecordTypes.ENCODING).trim();
    int page =
        bytes(SpssRecordTypes.INTEGERS).limit() >= CODE_PAGE + Integer.BYTES
            ? bytes(SpssRecordTypes.INTEGERS).getInt(CODE_PAGE)
            : 0;
    if (!name.isEmpty()) {
      return Optional.of(
          name.matches("(?i)(cp|windows-)[0-9]{3,5}")
              ? ofPage(Integer.parseInt(name.replaceAll("\\D", "")))
              : name);
    }
    return page > 4 ? Optional.of(ofPage(page)) : Optional.empty();
  }

  double systemMissing() {
    return bytes(SpssRecordTypes.FLOATS).limit() >= Double.BYTES
        ? bytes(SpssRecordTypes.FLOATS).getDouble(0)
        : -Double.MAX_VALUE;
  }

  OptionalLong rows() {
    long rows =
        bytes(SpssRecordTypes.CASE_COUNT).limit() >= 2 * Long.BYTES
            ? bytes(SpssRecordTypes.CASE_COUNT).getLong(Long.BYTES)
            : -1;
    return rows < 0 ? OptionalLong.empty() : OptionalLong.of(rows);
  }

  /** The long names by short name, in order, since some writers repeat a short name. */
  Map<String, Deque<String>> longNames() {
    return pairs(SpssRecordTypes.LONG_NAMES);
  }

  /** The width of each string of more than one segment, by the short name of its first. */
  Map<String, Deque<String>> widths() {
    return pairs(SpssRecordTypes.VERY_LONG_STRINGS);
  }

  /** The value labels of strings wider than a slot, by long name. */
  Map<String, List<SpssRecords.Label>> stringLabels() {
    Map<String, List<SpssRecords.Label>> byName = new HashMap<>();
    for (ByteBuffer in = bytes(SpssRecordTypes.STRING_LABELS); in.hasRemaining(); ) {
      List<SpssRecords.Label> labels =
          byName.computeIfAbsent(
              key(new String(counted(in), ISO_8859_1)), name -> new ArrayList<>());
      for (int left = take(in, 2 * Integer.BYTES).getInt(Integer.BYTES); left > 0; left--) {
        labels.add(new SpssRecords.Label(counted(in), counted(in)));
      }
    }
    return byName;
  }

  /**
   * The missing values of strings wider than a slot. Some writers repeat the length before each.
   */
  Map<String, List<byte[]>> stringMissing() {
    Map<String, List<byte[]>> byName = new HashMap<>();
    for (ByteBuffer in = bytes(SpssRecordTypes.STRING_MISSING); in.hasRemaining(); ) {
      List<byte[]> values =
          byName.computeIfAbsent(
              key(new String(counted(in), ISO_8859_1)), name -> new ArrayList<>());
      int count = take(in, 1).get();
      int length = take(in, Integer.BYTES).getInt();
      for (int i = 0; i < count; i++) {
        if (i > 0 && in.remaining() >= Integer.BYTES && in.getInt(in.position()) == length) {
          in.getInt();
        }
        values.add(take(in, length).array());
      }
    }
    return byName;
  }

  /** Returns a name as a key of these maps, in which letter case does not count. */
  static String key(String name) {
    return fold(name.trim());
  }

  private static String ofPage(int page) {
    return CODE_PAGES.getOrDefault(
        page,
        page > ISO_8859 && page <= ISO_8859 + 16 ? "ISO-8859-" + (page - ISO_8859) : "cp" + page);
  }

  private Map<String, Deque<String>> pairs(int subtype) {
    Map<String, Deque<String>> pairs = new HashMap<>();
    for (String pair : text(subtype).split("[\\t\\x00]+")) {
      String[] sides = pair.split("=", 2);
      if (sides.length == 2) {
        pairs.computeIfAbsent(key(sides[0]), name -> new ArrayDeque<>()).add(sides[1].trim());
      }
    }
    return pairs;
  }

  /** Reads a length, and then that many bytes. */
  private byte[] counted(ByteBuffer in) {
    return take(in, take(in, Integer.BYTES).getInt()).array();
  }

  private ByteBuffer take(ByteBuffer in, int length) {
    if (length < 0 || length > in.remaining()) {
      throw UnreadableSource.damaged(
          "the labels or missing values of a long string do not fit in their record");
    }
    byte[] bytes = new byte[length];
    in.get(bytes);
    return ByteBuffer.wrap(bytes).order(order);
  }

  private String text(int subtype) {
    return new String(bytes(subtype).array(), ISO_8859_1);
  }

  private ByteBuffer bytes(int subtype) {
    return ByteBuffer.wrap(records.getOrDefault(subtype, new byte[0])).order(order);
  }
}
