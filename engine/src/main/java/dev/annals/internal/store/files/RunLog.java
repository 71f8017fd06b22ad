package dev.annals.internal.store.files;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.annals.Notice;
import dev.annals.SourceFile;
import dev.annals.Summary;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.SummaryBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What a run did, written as it goes. It leaves out whatever a notice marks as coming from the
 * data.
 */
public final class RunLog implements Closeable {
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH-mm-ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private final Writer out;
  private final SummaryBuilder summary;
  private int sourcesWritten;
  private int noticesWritten;
  private int registersWritten;
  private boolean incomplete;

  public RunLog(StoreLayout layout, SummaryBuilder summary) throws IOException {
    this.summary = summary;
    Path file =
        Files.createDirectories(layout.state().resolve("logs"))
            .resolve(NAME.format(Instant.now()) + ".log");
    out = Files.newBufferedWriter(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    line(
        "began",
        "Annals "
            + requireNonNullElse(
                RunLog.class.getPackage().getImplementationVersion(), "(unpackaged)"));
    out.flush();
  }

  /** Adds what the summary has gained. A log that cannot be written does not stop the work. */
  public void catchUp() {
    try {
      for (Summary.SourceResult source : after(sourcesWritten, summary.sources())) {
        SourceFile file = source.file();
        line(
            "source",
            file.path().toAbsolutePath(),
            new PartKey(file.register(), file.year()),
            lowerCase(source.status()),
            Phrases.count(source.rows(), "row"),
            Phrases.count(file.bytes(), "byte"));
        sourcesWritten++;
      }
      for (Notice notice : after(noticesWritten, summary.notices())) {
        line(lowerCase(notice.level()), notice.textWithoutValues());
        noticesWritten++;
      }
      for (Summary.RegisterResult register : after(registersWritten, summary.registers())) {
        line(
            "register",
            register.name(),
            Phrases.count(register.rows(), "row"),
            Phrases.count(register.variables(), "variable"),
            Phrases.count(register.invalidCells(), "invalid cell"));
        registersWritten++;
      }
      out.flush();
    } catch (IOException e) {
      tell(e);
    }
  }

  @Override
  public void close() {
    catchUp();
    try (out) {
      line(
          "ended",
          Phrases.count(summary.rowsRead(), "row")
              + " read, "
              + Phrases.count(summary.duplicatesDropped(), "duplicate")
              + " dropped, "
              + Phrases.count(summary.failures().size(), "failure"));
    } catch (IOException e) {
      tell(e);
    }
  }

  private void tell(IOException failure) {
    if (!incomplete) {
      summary.tell(
          warning("incomplete-log", "the log of this run is incomplete: " + failure.getMessage()));
    }
    incomplete = true;
  }

  private void line(String kind, Object... fields) throws IOException {
    String text = Stream.of(fields).map(Object::toString).collect(joining("\t"));
    out.write(
        Instant.now().truncatedTo(ChronoUnit.SECONDS)
            + "\t"
            + kind
            + "\t"
            + text.lines().collect(joining(" "))
            + "\n");
  }

  private static <T> List<T> after(int written, List<T> all) {
    return all.subList(written, all.size());
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
