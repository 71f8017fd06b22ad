package dev.annals.internal.source.read.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.annals.internal.base.message.UnreadableSource;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.List;

/** Splits a small table that is held in memory, with the first delimiter that its header has. */
public final class DelimitedText {
  /** Receives the cells of a row that is not empty, and its line from 1. */
  @FunctionalInterface
  public interface RowVisitor {
    void visit(List<String> cells, long line);
  }

  private DelimitedText() {}

  public static void visit(String text, RowVisitor visitor) throws IOException {
    char delimiter =
        (char) text.chars().filter(c -> ",;\t|".indexOf(c) >= 0).findFirst().orElse(',');
    TextFile file = new TextFile(Path.of(""), "", UTF_8, 0, text.length(), false, true, null);
    try (RecordSplitter records = new RecordSplitter(file, new StringReader(text), delimiter)) {
      while (records.next()) {
        if (records.flaw() != null) {
          throw new UnreadableSource(
              "line " + records.line() + " has a stray quote, or is too long");
        }
        if (!records.isEmpty()) {
          visitor.visit(records.cells().stream().map(String::strip).toList(), records.line());
        }
      }
    }
  }
}
