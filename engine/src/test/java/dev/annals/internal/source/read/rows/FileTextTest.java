package dev.annals.internal.source.read.rows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.internal.base.message.UserNotice;
import dev.annals.internal.source.read.ReadSettings;
import dev.annals.internal.source.read.SourceInput;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FileTextTest {
  private static final byte[] WINDOWS_TEXT =
      "Can’t say  ".getBytes(Charset.forName("windows-1252"));

  private final FileText text =
      new FileText(
          new SourceInput(Path.of("t.dta"), "t.dta", List.of()),
          ReadSettings.DEFAULT,
          Optional.of(UTF_8));

  @Test
  void labelsThatDoNotDecodeLoseOnlyTheirBadBytesAndShareOneWarning() {
    assertThat(text.label(WINDOWS_TEXT, "the label of a")).isEqualTo("Can\uFFFDt say");
    assertThat(text.label("Tromsø".getBytes(UTF_8), "the label of b")).isEqualTo("Tromsø");
    text.label(WINDOWS_TEXT, "the label of c");
    assertThat(text.warnings())
        .singleElement()
        .extracting(UserNotice::text)
        .asString()
        .contains("label of a", "label of c")
        .doesNotContain("label of b");
  }

  @Test
  void aNameThatDoesNotDecodeRefusesTheFile() {
    assertThatThrownBy(() -> text.of(WINDOWS_TEXT, "the name of column 1"))
        .hasMessageContaining("--encoding t.dta=windows-1252");
  }
}
