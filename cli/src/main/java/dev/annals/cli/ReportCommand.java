package dev.annals.cli;

import picocli.CommandLine.Command;

@Command(name = "report", hidden = true)
final class ReportCommand {}
