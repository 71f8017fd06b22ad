package dev.annals.internal.use.recipe;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.message.MistakeList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TomlTextTest {

  @Test
  void anyTextIsReadBackAsWrittenAndFoundOnItsLine() {
    Random random = new Random(1);
    String signs = "a \"\"''\\\n\r\t#[]{}=,.ø\u0001\u007f";
    for (int trial = 0; trial < 500; trial++) {
      String text =
          random
              .ints(random.nextInt(8), 0, signs.length())
              .mapToObj(i -> "" + signs.charAt(i))
              .collect(joining());
      TomlText toml = new TomlText();
      toml.table("t", text);
      toml.put("k" + text, text);
      toml.table("u");
      toml.putRows("rows", List.of(Map.of("a", text), Map.of("a", 1)));
      MistakeList mistakes = new MistakeList();

      TomlValue read = TomlValue.parse(toml.toString(), mistakes);

      mistakes.throwIfAny(toml.toString(), "");
      List<TomlValue> rows = read.get("u").get("rows").elements();
      assertThat(read.get("t").get(text).get("k" + text).text()).isEqualTo(text);
      assertThat(rows.get(0).get("a").text()).isEqualTo(text);
      assertThat(rows.get(1).place()).isEqualTo("line " + (toml.toString().lines().count() - 1));
    }
  }

  @Test
  void eachTableOfAnArrayHasItsOwnLines() {
    TomlValue read =
        TomlValue.parse(
            "[[a.b]] # [x]\nc = 1.5\n\n[[a.b]]\nc = 2\n[a.b.d]\n'e'.f = 3", new MistakeList());

    TomlValue second = read.get("a").get("b").elements().get(1);
    assertThat(second.get("c").place()).isEqualTo("line 5");
    assertThat(second.get("d").get("e").get("f").place()).isEqualTo("line 7");
    assertThat(second.get("absent").place()).isEqualTo("line 4");
  }
}
