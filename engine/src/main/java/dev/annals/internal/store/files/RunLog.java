package dev.annals.internal.store.files;

import static java.util.Objects.requireNonNullElse;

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
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * What a run did, written as it goes. It holds no cell: messages put those in quotes, and whatever
 * is in quotes or in a derivation is left out.
 */
public final class RunLog implements Closeable {
  private static final DateTimeFormatter NAME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH-mm-ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final Pattern QUOTED = Pattern.compile("(?s)\".*\"|(?<!\\w)'.*'|(?<=:= ).*|\\R.*");

  private final Writer out;
  private final SummaryBuilder summary;
  private final Map<String, Integer> written = new HashMap<>();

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

  /** Adds what the report has gained. A log that cannot be written does not stop the work. */
  public void catchUp() {
    try {
      add(
          "source",
          summary.sources(),
          source ->
              String.join(
                  "\t",
                  source.file().path().toAbsolutePath().toString(),
                  new PartKey(source.file().register(), source.file().year()).toString(),
                  source.status().name().toLowerCase(Locale.ROOT),
                  Phrases.count(source.rows(), "row"),
                  Phrases.count(source.file().bytes(), "byte")));
      add("note", summary.notes(), RunLog::withoutCells);
      add("warning", summary.warnings(), RunLog::withoutCells);
      add("failure", summary.failures(), failure -> withoutCells(failure.message()));
      add(
          "change",
          summary.changes(),
          change -> withoutCells(change.replaceFirst("((recode|label) of ).*", "$1a value")));
      add(
          "register",
          summary.registers(),
          register ->
              String.join(
                  "\t",
                  register.name(),
                  Phrases.count(register.rows(), "row"),
                  Phrases.count(register.variables(), "variable"),
                  Phrases.count(register.invalidCells(), "invalid cell")));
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
    String warning = "the log of this run is incomplete: " + failure.getMessage();
    if (!summary.warnings().contains(warning)) {
      summary.warn(warning);
    }
  }

  private <T> void add(String kind, List<T> all, Function<T, String> text) throws IOException {
    for (T one : all.subList(written.getOrDefault(kind, 0), all.size())) {
      line(kind, text.apply(one));
    }
    written.put(kind, all.size());
  }

  private void line(String kind, String text) throws IOException {
    out.write(
        Instant.now().truncatedTo(ChronoUnit.SECONDS)
            + "\t"
            + kind
            + "\t"
            + text.replaceAll("\\R", " ")
            + "\n");
  }

  private static String withoutCells(String message) {
    return QUOTED.matcher(message).replaceAll("[…]");
  }
}
