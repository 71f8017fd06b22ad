package dev.annals.tests;

import static java.util.stream.Collectors.joining;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded table of values and labels that SPSS, SAS and Arrow all hold. All of it is SQL. */
final class RandomColumns {
  /** Widths at which SPSS adds a slot or a segment to a string, and SAS's limit in version 5. */
  private static final int[] WIDTHS = {
    1, 7, 8, 9, 200, 201, 254, 255, 256, 504, 505, 510, 511, 757, 3000
  };

  private static final List<String> CHARACTERS =
      List.of("a", "Z", "0", " ", "'", "\"", "=", "æ", "語", "😀");
  private static final long FIRST_DAY = LocalDate.of(1700, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(2200, 1, 1).toEpochDay();
  private static final long MILLIS_PER_DAY = 86_400_000;

  private final Random random;
  private final int rows;
  private final List<String> names = new ArrayList<>();
  private final List<String> columns = new ArrayList<>();
  private final List<String> valueLabels = new ArrayList<>();
  private final List<String> variableLabels = new ArrayList<>();

  RandomColumns(long seed) {
    random = new Random(seed);
    rows = 3 + random.nextInt(30);
    labelled("CODE", "bigint", () -> Integer.toString(random.nextInt(-110, 160)));
    labelled("HALVES", "double", () -> Double.toString(random.nextInt(-9, 9) + 0.5));
    add("WHOLE", "bigint", () -> Long.toString(random.nextLong() >> random.nextInt(11, 64)));
    add(
        "ANY_DOUBLE_WITH_A_LONG_NAME",
        "double",
        () -> Double.toString(Math.scalb(random.nextDouble(-2, 2), random.nextInt(-200, 250))));
    add(
        "BORN",
        "date",
        () -> LocalDate.ofEpochDay(random.nextLong(FIRST_DAY, LAST_DAY)).toString());
    add(
        "SEEN",
        "timestamp",
        () -> LocalDate.ofEpochDay(random.nextLong(FIRST_DAY, LAST_DAY)) + " " + time());
    add("CLOCK", "time", this::time);
    for (int width : WIDTHS) {
      int[] made = {0};
      labelled(
          "V" + width, "varchar", () -> text(made[0]++ == 0 ? width : 1 + random.nextInt(width)));
    }
  }

  /** The columns' names, with commas between. */
  String names() {
    return String.join(",", names);
  }

  /** A query for the rows. */
  String query() {
    return "select " + String.join(", ", columns);
  }

  /** Rows of uniname, years, value and label. */
  String valueLabels() {
    return String.join(", ", valueLabels);
  }

  /** A statement that labels the variables in a store. */
  String variableLabels() {
    return "update dictionary.variables set label = case uniname "
        + String.join(" ", variableLabels)
        + " end";
  }

  private void labelled(String name, String type, Supplier<String> value) {
    add(name, type, value).stream()
        .distinct()
        .limit(random.nextInt(4))
        .forEach(
            code ->
                valueLabels.add(
                    Stream.of(name, "", code, text(1 + random.nextInt(120)))
                        .map(RandomColumns::quoted)
                        .collect(joining(", ", "(", ")"))));
  }

  /** Adds a column whose first row has a value, and returns the values that it drew. */
  private List<String> add(String name, String type, Supplier<String> value) {
    List<String> values = Stream.generate(value).limit(rows).toList();
    String cells =
        IntStream.range(0, rows)
            .mapToObj(row -> row > 0 && random.nextInt(5) == 0 ? "null" : quoted(values.get(row)))
            .collect(joining(", "));
    int place = random.nextInt(columns.size() + 1);
    names.add(place, name);
    columns.add(place, "unnest([%s])::%s as %s".formatted(cells, type, name));
    if (random.nextInt(3) > 0) {
      int bytes = random.nextBoolean() ? random.nextInt(38, 44) : random.nextInt(1, 256);
      variableLabels.add("when " + quoted(name) + " then " + quoted(text(bytes)));
    }
    return values;
  }

  private String time() {
    long millis = random.nextLong(MILLIS_PER_DAY);
    return LocalTime.ofNanoOfDay(millis * 1_000_000).format(DateTimeFormatter.ISO_LOCAL_TIME);
  }

  /** A text of exactly so many bytes, with no blank at either end. */
  private String text(int bytes) {
    StringBuilder text = new StringBuilder();
    for (int left = bytes; left > 0; ) {
      String next = CHARACTERS.get(random.nextInt(CHARACTERS.size()));
      int size = next.getBytes(StandardCharsets.UTF_8).length;
      if (size <= left && !(next.isBlank() && (left == bytes || left == 1))) {
        text.append(next);
        left -= size;
      }
    }
    return text.toString();
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
