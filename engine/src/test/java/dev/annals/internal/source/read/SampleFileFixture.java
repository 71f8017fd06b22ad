package dev.annals.internal.source.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Reads the files that R and Python wrote with the scripts beside them in the resources. */
public abstract class SampleFileFixture extends ReadingFixture {
  /** The property annals.mutations asks for a longer sweep. */
  private static final int MUTATIONS = Integer.getInteger("annals.mutations", 20);

  public static byte[] sample(String name) throws IOException {
    try (InputStream in = SampleFileFixture.class.getResourceAsStream("/formats/" + name)) {
      return in.readAllBytes();
    }
  }

  /** Reads a sample into the table t, and returns its warnings. */
  protected String readSample(String name) throws IOException {
    bytes(name, sample(name));
    return read();
  }

  /** Returns the label and the codes of each column of the last file that has any. */
  protected List<String> labels() throws IOException {
    try (SourceReading reading = open(Map.of())) {
      reading.survey();
      return reading.columns().stream()
          .filter(column -> column.label() != null || !column.codes().isEmpty())
          .map(
              c ->
                  c.name()
                      + ": "
                      + c.label()
                      + " "
                      + c.codes().labels()
                      + " "
                      + c.codes().missing())
          .toList();
    }
  }

  /** Checks that a cut file is refused, and that a changed one is read or refused with a cause. */
  protected void survivesDamage(String name) throws IOException {
    byte[] whole = sample(name);
    Random random = new Random(name.hashCode());
    for (int i = 0; i < MUTATIONS; i++) {
      bytes(name, Arrays.copyOf(whole, random.nextInt(whole.length - 1)));
      refusal();
      byte[] changed = whole.clone();
      for (int n = random.nextInt(3); n >= 0; n--) {
        changed[random.nextInt(changed.length)] =
            (byte) (random.nextBoolean() ? random.nextInt() : 0x7f);
      }
      bytes(name, changed);
      try {
        read();
      } catch (UnreadableSource refused) {
        assertThat(refused.getMessage()).doesNotContain("Exception");
      }
    }
  }
}
