package dev.annals.tests;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The base of tests that write the report of a register {@code t}. */
abstract class ReportWorkspace extends DictionaryWorkspace {
  Path page() {
    return folder.resolve("report.html");
  }

  /** Writes the page, and returns its source. */
  String report(Object... flags) throws IOException {
    succeeded(
        annals(
            Stream.concat(
                    Stream.of("report", store(), "-o", page(), "--overwrite"), Stream.of(flags))
                .toArray()));
    return Files.readString(page());
  }
}
