package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadingFixture;
import dev.annals.internal.source.read.SourceReading;
import dev.annals.internal.source.read.rows.RandomAccessBytes;
import dev.annals.internal.source.read.text.TextBody;
import dev.annals.internal.sql.classes.PlainClass;
import dev.annals.internal.sql.dictionary.SourceCodes;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FixedWidthTest extends ReadingFixture {
  @TempDir private Path layouts;

  private Map<String, Object> layout(String name, String... lines) throws IOException {
    return new HashMap<>(
        Map.of(
            "layout",
            Files.writeString(layouts.resolve(name), String.join("\n", lines)).toString()));
  }

  private Map<String, Object> people() throws IOException {
    return layout(
        "l.csv",
        "Name;Start;Width;Class;Decimals;Label",
        "id;1;3;;;",
        "town;4;6;;;Town",
        "pay;10;5;;2;",
        "age;15;2;integer;;");
  }

  static Stream<Arguments> savedOtherwise() {
    String clean = "007Køge  0012305\n012NA     -1.5 .\n013Ry    00000+7\n";
    return Stream.of(
        Arguments.of("by character", clean.getBytes(UTF_8)),
        Arguments.of("by byte", clean.replace("Køge ", "Køge").getBytes(UTF_8)),
        Arguments.of("CRLF and Ctrl-Z", (clean.replace("\n", "\r\n") + "\u001a").getBytes(UTF_8)),
        Arguments.of("CR", clean.replace("\n", "\r").getBytes(UTF_8)),
        Arguments.of(
            "mark and empty lines", ("\uFEFF" + clean.replace("\n", "\n\n")).getBytes(UTF_8)),
        Arguments.of("no last line end", clean.strip().getBytes(UTF_8)),
        Arguments.of("UTF-16", ("\uFEFF" + clean).getBytes(StandardCharsets.UTF_16LE)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savedOtherwise")
  void aFileSavedAnotherWayGivesTheSameTable(String how, byte[] content) throws IOException {
    bytes("t.txt", content);
    assertThat(read(people())).as(how).isEmpty();
    assertThat(typed("*", "t"))
        .containsExactly(
            "VARCHAR|VARCHAR|DOUBLE|BIGINT", "007|Køge|1.23|5", "012|NA|-1.5|null", "013|Ry|0.0|7");
  }

  @Test
  void aCellThatDoesNotFitKeepsItsColumnAsTextOfThatClass() throws IOException {
    text("t.dat", "001Ry    0012305", "002Ry    12x45 6");
    try (SourceReading reading = open(people())) {
      assertThat(load(reading)).extracting(UserNotice::kind).containsExactly("cells-do-not-fit");
      assertThat(reading.columns().get(2).uniclass()).isEqualTo(PlainClass.NUMERIC);
    }
    assertThat(typed("pay, age", "t")).containsExactly("VARCHAR|BIGINT", "1.23|5", "12x45|6");
  }

  @Test
  void faultsAreNamedByTheirLine() throws IOException {
    String rows = "001Ry    0012305\n".repeat(3000);
    bytes("t.dat", (rows + "002Ry    001").getBytes(UTF_8));
    assertThatThrownBy(() -> read(people()))
        .hasMessageContaining("cut short: line 3,001 ends within a number");
    bytes("t.dat", (rows + "002Køge  0012305\n").getBytes(ISO_8859_1));
    assertThatThrownBy(() -> read(people()))
        .hasMessageContaining("town on line 3,001 is not UTF-8");
    assertThat(refusal()).contains("needs a layout", "--layout");
  }

  @Test
  void anotherFilesLayoutGetsAWarning() throws IOException {
    text("t.dat", "001Ry    0012305 more");
    assertThat(read(people())).contains("go on after position 16");
    text("t.dat", "001Ry    00123", "001Ry    00123");
    assertThat(read(people())).contains("end at position 14, before", "age");
  }

  @Test
  void stataDictionariesGiveTypesLabelsAndLines() throws IOException {
    text("t.dat", "a title", "ab 123", "0045", "cd   7", "-100");
    read(
        layout(
            "l.dct",
            "* about",
            "infile dictionary using t.dat {",
            "_firstlineoffile(2) _lines(2) /* _skip(9) */",
            "str2 id %2s `\"An \"id\"\"' _skip int n:codes %3f",
            "_newline x %4.1f \"In } km\" // end",
            "}"));
    assertThat(typed("*", "t"))
        .containsExactly("VARCHAR|BIGINT|DOUBLE", "ab|123|4.5", "cd|7|-10.0");
    text("t.dat", "ab 123", "0045");
    read(
        layout("l.dct", "infix dictionary {", "2 lines", "1: str id 1-2 byte n 6", "x 2:3-4", "}"));
    assertThat(typed("*", "t")).containsExactly("VARCHAR|BIGINT|DOUBLE", "ab|3|45.0");
    bytes("t.dat", "ab1 cd2 ".getBytes(UTF_8));
    read(layout("l.dct", "dictionary {", "_lrecl(4) str2 id %2s byte n %1f }"));
    assertThat(query("from t")).containsExactly("ab|1", "cd|2");
  }

  @Test
  void anOldDictionaryIsReadAsWindowsText() throws IOException {
    text("t.dat", "1");
    Path old =
        Files.write(
            layouts.resolve("l.dct"), "dictionary {\nsex %1f \"Køn\" }".getBytes(ISO_8859_1));
    try (SourceReading reading = open(Map.of("layout", old.toString()))) {
      assertThat(reading.columns().get(0).label()).isEqualTo("Køn");
      assertThat(reading.warnings())
          .extracting(UserNotice::kind)
          .containsExactly("encoding-assumed");
    }
  }

  @Test
  void aCodebookGivesEachRecordTypeWithItsCodes() throws IOException {
    Map<String, Object> options = layout("l.xml", LayoutFilesTest.CODEBOOK);
    options.put("sheet", "person");
    text("t.dat", "1012", "20100150", "209", "1013");
    try (SourceReading reading = open(options)) {
      load(reading);
      assertThat(reading.columns().get(1).label()).isEqualTo("Sex");
      assertThat(reading.columns().get(1).codes())
          .isEqualTo(new SourceCodes(Map.of("1", "Man", "9", "Unknown"), List.of("9")));
    }
    assertThat(query("from t")).containsExactly("2|1|1.5", "2|9|null");
    text("t.dat", "1012", "7");
    assertThatThrownBy(() -> read(options))
        .hasMessageContaining("line 2 has the record type \"7\"");
  }

  /** One invalid cell sends the whole file through SQL, which must give what the decoder does. */
  @Test
  void theDecoderAndSqlReadNumbersAlike() throws IOException {
    Random random = new Random(5);
    StringBuilder rows = new StringBuilder();
    List<Double> expected = new ArrayList<>();
    for (int row = 0; row < 2000; row++) {
      BigDecimal value =
          BigDecimal.valueOf(
              random.nextLong() >> (12 + random.nextInt(50)),
              row % 2 == 0 ? 3 : 1 + random.nextInt(12));
      expected.add(value.doubleValue());
      rows.append(
          "%20s%2s\n".formatted(row % 2 == 0 ? value.unscaledValue() : value.toPlainString(), "1"));
    }
    Map<String, Object> options =
        layout("l.csv", "name,start,end,class,decimals", "x,1,20,numeric,3", "n,22,22,integer,");
    for (String last : List.of("", " ".repeat(21) + "?\n")) {
      bytes("t.dat", (rows + last).getBytes(UTF_8));
      read(options);
      assertThat(query("select x from t where x is not null").stream().map(Double::valueOf))
          .isEqualTo(expected);
    }
  }

  @Test
  void eachLineBelongsToOneRangeWhereverTheFileIsCut() throws IOException {
    byte[] content = "a\n\nbc\r\ndef\ng".getBytes(UTF_8);
    Path path = Files.write(layouts.resolve("t.dat"), content);
    FixedLayout layout = CsvLayout.parse("name,start,width\nx,1,3");
    FixedFile file =
        new FixedFile(
            new TextBody(path, "", UTF_8, 0, content.length),
            layout,
            layout.types().get(0),
            0,
            1,
            false);
    try (FileChannel channel = FileChannel.open(path)) {
      RandomAccessBytes bytes = RandomAccessBytes.of(channel);
      for (int cut = 1; cut < content.length; cut++) {
        assertThat(
                new FixedLines(file, bytes, 0, cut).read(9)
                    + new FixedLines(file, bytes, cut, content.length).read(9))
            .isEqualTo(4);
      }
    }
  }
}
