package dev.annals.internal.base.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class WindowsPathsTest {
  @Test
  void anyLinuxPathBecomesOneThatWindowsAllowsAndComesBack() {
    Random random = new Random(1);
    String alphabet = "ab/ .:*?\"<>|\\$\t\u00e9";
    for (int i = 0; i < 2_000; i++) {
      StringBuilder path = new StringBuilder("/");
      random.ints(8, 0, alphabet.length()).forEach(at -> path.append(alphabet.charAt(at)));
      String allowed = WindowsPaths.withStandIns(path.toString());
      assertThat(allowed).doesNotContainPattern("[:*?\"<>|\\\\\t]| (/|$)");
      assertThat(WindowsPaths.withoutStandIns(allowed)).isEqualTo(path.toString());
    }
  }

  @Test
  void anAllowedPathStaysAsItIs() {
    assertThat(WindowsPaths.withStandIns("./a b/../c.csv")).isEqualTo("./a b/../c.csv");
  }
}
