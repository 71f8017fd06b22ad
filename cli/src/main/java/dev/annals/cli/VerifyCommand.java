package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.Verification;
import dev.annals.internal.base.message.Phrases;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "verify",
    sortOptions = false,
    description =
        "Read the sources again, and compare their rows and columns with the Parquet. SAS files are"
            + " also read by parso, an independent reader.",
    footer = {"", "Example:", "  annals verify store --format csv > proof.csv"})
final class VerifyCommand extends Subcommand {

  @Parameters(paramLabel = "STORE", description = "The store's folder.")
  Path store;

  @Mixin WorkFlags work = new WorkFlags();
  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    Verification found =
        work.showing(
            "Verifying", usage(work::options), err(), options -> Annals.verify(store, options));
    if (!work.quiet) {
      tables.print(
          out(),
          List.of("register", "year", "rows", "result", "read_by", "source"),
          found.sources(),
          check ->
              TableOutput.row(
                  check.register(),
                  check.year(),
                  check.rows(),
                  Phrases.spelled(check.result()),
                  check.result() != Verification.Result.VERIFIED
                      ? null
                      : check.independent() ? "parso" : "annals",
                  check.path()));
    }
    found.warnings().forEach(warning -> say("warning", warning));
    found.failures().forEach(failure -> say("error", failure.message()));
    if (!work.quiet) {
      long verified =
          found.sources().stream()
              .filter(check -> check.result() == Verification.Result.VERIFIED)
              .count();
      sayNote(
          "verified "
              + Phrases.number(verified)
              + " of "
              + Phrases.count(found.sources().size(), "source")
              + ", with "
              + Phrases.count(found.failures().size(), "error"));
    }
    return found.failures().isEmpty() ? 0 : Main.FAILED;
  }
}
