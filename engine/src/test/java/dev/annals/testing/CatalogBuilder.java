package dev.annals.testing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Writes a 32-bit SAS catalog of formats for tests. A code is a number, a string, a letter, or a
 * list of a range's ends.
 */
public final class CatalogBuilder {
  private static final int HEADER = 1024;
  private static final int PAGE = 4096;
  private static final int PIECE = 100;

  private final List<byte[]> entries = new ArrayList<>();

  public CatalogBuilder format(String name, Map<Object, String> labels) {
    boolean longName = name.length() > 8;
    BinaryBuilder out =
        little()
            .number(3, 2)
            .number(longName ? 0x98 : 0x78, 2)
            .zeros(4)
            .blank(name, 8)
            .zeros(26)
            .ints(labels.size(), labels.size())
            .zeros(76)
            .blank(name, longName ? 32 : 0);
    int index = 0;
    for (Object code : labels.keySet()) {
      out.number(4, 2).number(code instanceof String ? 32 : 48, 2).zeros(10).ints(index++).zeros(4);
      if (code instanceof String text) {
        out.blank(text, 16);
      } else {
        List<?> ends = code instanceof List<?> range ? range : List.of(code, code);
        ends.forEach(end -> out.put(sortable(end)));
        out.zeros(16);
      }
    }
    labels
        .values()
        .forEach(
            label ->
                out.number(5, 2)
                    .number(label.length() + 5L, 2)
                    .zeros(4)
                    .number(label.length(), 2)
                    .put(label)
                    .zeros(1));
    entries.add(out.array());
    return this;
  }

  /** Returns the catalog's bytes, with each entry cut into pieces on a page of its own. */
  public byte[] bytes() {
    BinaryBuilder out =
        little()
            .zeros(12)
            .put(
                HexFormat.of()
                    .parseHex("c2ea8163b31411cfbd92080009c7318c181f1011" + "222200333301"))
            .zeros(32)
            .number(62, 1)
            .zeros(129)
            .ints(HEADER, PAGE, 2L + entries.size())
            .zeros(HEADER - 212 + PAGE + 864);
    for (int i = 0; i < entries.size(); i++) {
      out.put("XLSR").ints(3L + i, 16).zeros(42).put("O").zeros(161);
    }
    for (int i = 0; i < entries.size(); i++) {
      out.zeros(HEADER + (2 + i) * PAGE + 16 - out.size());
      byte[] entry = entries.get(i);
      for (int at = 0; at < entry.length; at += PIECE) {
        out.ints(at + PIECE < entry.length ? 3 + i : 0)
            .number(16 + (at / PIECE + 1) * (PIECE + 16L), 2)
            .number(PIECE, 2)
            .zeros(8)
            .put(Arrays.copyOfRange(entry, at, at + PIECE));
      }
    }
    return out.zeros(HEADER + (2 + entries.size()) * PAGE - out.size()).array();
  }

  private static byte[] sortable(Object code) {
    long bits =
        code instanceof Character letter
            ? ~((long) letter << 40 | 0xff_ffff_ffffL)
            : Double.doubleToLongBits(((Number) code).doubleValue());
    return ByteBuffer.allocate(8).putLong(bits < 0 ? ~bits : bits | Long.MIN_VALUE).array();
  }

  private static BinaryBuilder little() {
    return new BinaryBuilder(ByteOrder.LITTLE_ENDIAN);
  }
}
