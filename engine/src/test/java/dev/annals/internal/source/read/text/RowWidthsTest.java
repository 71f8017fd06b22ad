package dev.annals.internal.source.read.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowWidthsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"1,a,\n", "1,5\" nail,x\r\n\n", "\"1\",\"a,\"\",\nb\",\"\"\n", "1,a,xy,\r"})
  void onlyDelimitersOutsideQuotesCount(String row, @TempDir Path folder) throws IOException {
    Path file = folder.resolve("t.csv");
    String rows = "a,b,c\n" + row.repeat(70_000);
    assertThat(RowWidths.areEven(Files.writeString(file, rows), ',')).isTrue();
    assertThat(RowWidths.areEven(Files.writeString(file, rows + "1,a,b,,"), ',')).isFalse();
  }
}
