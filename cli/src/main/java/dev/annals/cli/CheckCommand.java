package dev.annals.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.annals.Annals;
import dev.annals.CheckResult;
import dev.annals.DictionaryEditor;
import dev.annals.Finding;
import dev.annals.Notice;
import dev.annals.internal.base.message.Phrases;
import dev.annals.internal.base.message.ShellCommands;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    sortOptions = false,
    description =
        "Find what is wrong with the data: compare each year and period with its neighbours, and"
            + " run the declared keys, links and rules.",
    footer = {
      "",
      "Examples:",
      "  annals check store",
      "  annals check store bef --accept --note \"The reform of 2007\""
    })
final class CheckCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "STORE", description = "The store's folder.")
  Path store;

  @Parameters(index = "1..*", paramLabel = "REGISTER", description = "Default: every register.")
  List<String> registers = new ArrayList<>();

  @Option(names = "--strict", description = "Fail on any finding, not only of a declared check.")
  boolean strict;

  @Option(
      names = "--accept",
      description = "Record the present findings as known, so that they are not shown again.")
  boolean accept;

  @Option(names = "--note", paramLabel = "TEXT", description = "With --accept, why they are known.")
  @Nullable String note;

  @Option(names = "--forget", description = "Take back all that was accepted, and then check.")
  boolean forget;

  @Option(names = "--all", description = "Show the accepted findings too, with their notes.")
  boolean all;

  @Option(names = "--dry-run", description = "With --accept or --forget, store nothing.")
  boolean dryRun;

  @Mixin WorkFlags work = new WorkFlags();
  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    if (note != null && !accept) {
      throw wrongUsage("--note needs --accept");
    }
    if (accept && forget) {
      throw wrongUsage("give either --accept or --forget");
    }
    CheckResult result =
        work.showing(
            "Checking",
            usage(work::options),
            err(),
            options -> Annals.check(store, registers, options));
    say(result.notices(), Notice.Level.NOTE);
    List<Finding> open = new ArrayList<>(result.findings());
    if (forget) {
      result.registers().forEach(register -> editor(register).forgetAccepted());
      open.addAll(result.accepted());
    }
    show(all && !forget ? Stream.concat(open.stream(), result.accepted().stream()).toList() : open);
    if (accept) {
      return accept(open);
    }
    if (!work.quiet) {
      sayNote(count(open, result) + (dryRun && forget ? ". This was a dry run" : ""));
      open.stream()
          .filter(finding -> finding.failingRows() > 0)
          .findFirst()
          .ifPresent(this::offerRows);
    }
    return open.stream().anyMatch(finding -> strict || finding.isDeclared()) ? Main.FAILED : 0;
  }

  private void show(List<Finding> findings) {
    if (findings.isEmpty() && !tables.isData()) {
      return;
    }
    int width = all ? 7 : 6;
    tables.print(
        out(),
        List.of("register", "year", "period", "uniname", "check", "finding", "accepted")
            .subList(0, width),
        findings,
        one ->
            TableOutput.row(
                    one.register(),
                    one.year(),
                    one.period(),
                    one.uniname(),
                    one.check(),
                    one.text(),
                    "".equals(one.acceptedNote()) ? "yes" : one.acceptedNote())
                .subList(0, width));
  }

  /** A declared check that cannot be run is never accepted, and still fails the command. */
  private int accept(List<Finding> findings) {
    List<Finding> acceptable =
        findings.stream().filter(one -> !one.isDeclared() || one.failingRows() > 0).toList();
    acceptable.stream()
        .collect(groupingBy(Finding::register, TreeMap::new, Collectors.toList()))
        .forEach((register, own) -> editor(register).accept(own, requireNonNullElse(note, "")));
    if (!work.quiet) {
      sayNote(
          (dryRun ? "would accept " : "accepted ") + Phrases.count(acceptable.size(), "finding"));
    }
    return acceptable.size() == findings.size() ? 0 : Main.FAILED;
  }

  private String count(List<Finding> open, CheckResult result) {
    int known = forget ? 0 : result.accepted().size();
    return (open.isEmpty() ? "no findings" : Phrases.count(open.size(), "finding"))
        + " in "
        + Phrases.count(result.registers().size(), "register")
        + (known == 0 ? "" : ", beside " + Phrases.number(known) + " accepted");
  }

  private void offerRows(Finding failure) {
    String name =
        failure.check().equals("link") ? requireNonNull(failure.uniname()) : failure.check();
    List<String> command =
        List.of(
            "export", store.toString(), failure.register(), "--failing", name, "-o", "failing.csv");
    sayNote("to see the rows that fail, run " + ShellCommands.command(command));
  }

  private DictionaryEditor editor(String register) {
    DictionaryEditor editor = Annals.dictionary(store, register);
    return dryRun ? editor.dryRun() : editor;
  }
}
