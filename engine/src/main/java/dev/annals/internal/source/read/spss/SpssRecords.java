package dev.annals.internal.source.read.spss;

import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.rows.ByteCursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The records between the header and the rows, as they are stored. A row is slots of 8 bytes. */
final class SpssRecords {
  private static final int DOCUMENT_LINE = 80;

  /**
   * A variable, or a segment of a very long string.
   *
   * @param slot the first slot that it has in a row, from 0
   * @param width 0 for a number
   * @param name its short name, with each byte as a character
   * @param missing up to three values, of which the first two are a range if {@code hasRange}
   */
  @SuppressWarnings(
      "ArrayRecordComponent") // Text stays bytes until the encoding, which comes later, is known.
  record Variable(
      int slot,
      int width,
      String name,
      byte[] label,
      int format,
      boolean hasRange,
      List<byte[]> missing) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Label(byte[] value, byte[] text) {}

  final List<Variable> variables = new ArrayList<>();
  final Map<Integer, List<Label>> labelsBySlot = new HashMap<>();
  final Map<Integer, byte[]> extensions = new HashMap<>();
  int slots;

  private final ByteCursor in;

  SpssRecords(ByteCursor in) throws IOException {
    this.in = in;
    for (int kind = in.i32(); kind != SpssRecordTypes.END; kind = in.i32()) {
      switch (kind) {
        case SpssRecordTypes.VARIABLE -> variable();
        case SpssRecordTypes.LABELS -> labels();
        case SpssRecordTypes.DOCUMENT -> in.skip(in.u32() * DOCUMENT_LINE);
        case SpssRecordTypes.EXTENSION ->
            extensions.merge(in.i32(), in.bytes(in.u32() * in.u32()), SpssRecords::joined);
        default ->
            throw UnreadableSource.damaged(
                "there is no record at byte " + Phrases.number(in.position() - Integer.BYTES));
      }
    }
    in.skip(Integer.BYTES);
  }

  private void variable() throws IOException {
    int width = in.i32();
    boolean labelled = in.i32() != 0;
    int missingCount = in.i32();
    int format = in.i32();
    String name = in.skip(Integer.BYTES).raw(Long.BYTES).trim();
    byte[] label = labelled ? in.bytes(in.u32()) : new byte[0];
    in.skip(Math.floorMod(-label.length, Integer.BYTES));
    if (width < SpssRecordTypes.CONTINUATION
        || width > SpssVariables.SEGMENT
        || missingCount < -3
        || missingCount == -1
        || missingCount > 3) {
      throw UnreadableSource.damaged("the description of " + name + " is impossible");
    }
    List<byte[]> missing = new ArrayList<>();
    while (missing.size() < Math.abs(missingCount)) {
      missing.add(in.bytes(Long.BYTES));
    }
    if (width != SpssRecordTypes.CONTINUATION) {
      variables.add(new Variable(slots, width, name, label, format, missingCount < 0, missing));
    }
    slots++;
  }

  private void labels() throws IOException {
    List<Label> labels = new ArrayList<>();
    for (long left = in.u32(); left > 0; left--) {
      Label label = new Label(in.bytes(Long.BYTES), in.bytes(in.u8()));
      in.skip(Math.floorMod(-label.text().length - 1, Long.BYTES));
      labels.add(label);
    }
    if (in.i32() != SpssRecordTypes.LABELLED) {
      throw UnreadableSource.damaged("some value labels belong to no variable");
    }
    for (long left = in.u32(); left > 0; left--) {
      labelsBySlot.put(in.i32() - 1, labels);
    }
  }

  private static byte[] joined(byte[] first, byte[] next) {
    return ByteBuffer.allocate(first.length + next.length).put(first).put(next).array();
  }
}
