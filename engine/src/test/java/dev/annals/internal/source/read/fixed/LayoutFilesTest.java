package dev.annals.internal.source.read.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.annals.internal.base.message.UnreadableSource;
import dev.annals.internal.source.read.SourceInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LayoutFilesTest {
  static final String CODEBOOK =
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <codeBook xmlns="ddi:codebook:2_5"><fileDscr ID="F"><fileTxt><fileStrc>
      <recGrp recidvar="T" rectype="H"><labl>Household Record</labl></recGrp>
      <recGrp recidvar="T" rectype="P"><labl>Person Record</labl></recGrp>
      </fileStrc><fileType charset="ISO-8859-1"/></fileTxt></fileDscr><dataDscr>
      <var name="T" dcml="0" rectype="H P"><location StartPos="1" width="1"/>
      <catgry><catValu>1</catValu><labl>Household</labl></catgry>
      <catgry><catValu>2</catValu><labl>Person</labl></catgry></var>
      <var name="ROOMS" dcml="0" rectype="H"><location StartPos="2" EndPos="4"/></var>
      <var name="SEX" dcml="0" rectype="P"><location StartPos="2" EndPos="3"/>
      <qstn><labl>No</labl></qstn><labl><![CDATA[Sex]]></labl>
      <catgry><catValu>01</catValu><labl>Man</labl></catgry>
      <catgry missing="Y"><catValu>09</catValu><labl>Unknown</labl></catgry></var>
      <var name="W" dcml="2" rectype="P"><location StartPos="4" EndPos="8"/></var>
      </dataDscr></codeBook>\
      """;

  private static final Map<String, String> SOUND =
      Map.of(
          "l.xml", CODEBOOK,
          "l.dct",
              """
              dictionary {
              * c
              _lines(2) _column(1) str2 a %2s "A"
              _line(2) int b:l %4.1f `"B"' /* c */ }\
              """,
          "i.dct", "infix dictionary {\n2 lines 1: str a 1-2 / b 2:3-4 }",
          "l.csv", "name,start,width,class,decimals,label\na,1,2,code(2),,\"A, b\"\nb,3,4,,1,B\n");

  @TempDir private Path folder;

  private FixedLayout read(String name, byte[] content) throws IOException {
    return LayoutFiles.read(
        new SourceInput(Files.write(folder.resolve(name), content), name, List.of()),
        "t.dat",
        UTF_8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"l.xml", "l.dct", "i.dct", "l.csv"})
  void aDamagedLayoutIsReadOrRefusedWithItsName(String name) throws IOException {
    byte[] sound = requireNonNull(SOUND.get(name)).getBytes(UTF_8);
    assertThat(read(name, sound).types().get(0).fields()).hasSize(2);
    Random random = new Random(3);
    for (int trial = 0; trial < Integer.getInteger("annals.mutations", 500); trial++) {
      byte[] damaged = sound.clone();
      for (int i = random.nextInt(3); i >= 0; i--) {
        damaged[random.nextInt(damaged.length)] =
            random.nextBoolean() ? (byte) random.nextInt(128) : sound[random.nextInt(sound.length)];
      }
      try {
        assertThat(read(name, damaged).types()).isNotEmpty();
      } catch (UnreadableSource refusal) {
        assertThat(refusal).hasMessageContaining("its layout " + name);
      }
    }
  }

  /**
   * A CSV that is cut at a line's end is a shorter layout, which the data's longer lines then show.
   */
  @ParameterizedTest
  @ValueSource(strings = {"l.xml", "l.dct", "i.dct"})
  void aLayoutCutShortIsRefused(String name) {
    byte[] sound = requireNonNull(SOUND.get(name)).getBytes(UTF_8);
    for (int length = 0; length < sound.length; length++) {
      byte[] cut = Arrays.copyOf(sound, length);
      assertThatThrownBy(() -> read(name, cut)).isInstanceOf(UnreadableSource.class);
    }
  }

  @Test
  void noEntityIsLoaded() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret.txt"), "hidden");
    String xml =
        CODEBOOK
            .replace(
                "<codeBook",
                "<!DOCTYPE codeBook [<!ENTITY e SYSTEM \"" + secret.toUri() + "\">]><codeBook")
            .replace(">Man<", ">&e;<");
    assertThatThrownBy(() -> read("l.xml", xml.getBytes(UTF_8)))
        .hasMessageContaining("not sound XML")
        .hasMessageNotContaining("hidden");
  }

  @Test
  void whatIsBeyondALimitIsRefused() {
    String header = "name,start,width\n";
    Map.of(
            header + "a,1,1\n".repeat(50_001), "50,000 columns",
            header + "a,999999999,999999999", "1,000,000 positions",
            header + "a,1,1000000\n".repeat(5), "add up to more",
            header + "a,0,1", "count from 1")
        .forEach(
            (text, why) ->
                assertThatThrownBy(() -> read("l.csv", text.getBytes(UTF_8)))
                    .hasMessageContaining(why));
    assertThatThrownBy(() -> read("l.xml", ("<var>" + "<a>".repeat(100_000)).getBytes(UTF_8)))
        .hasMessageContaining("depth");
    assertThatThrownBy(() -> read("l.xml", ("<a><!--" + "x".repeat(2 << 20)).getBytes(UTF_8)))
        .hasMessageContaining("a comment of more than");
    assertThatThrownBy(() -> read("l.dct", new byte[(8 << 20) + 1]))
        .hasMessageContaining("larger than");
  }
}
