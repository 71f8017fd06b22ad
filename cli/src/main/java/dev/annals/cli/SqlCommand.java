package dev.annals.cli;

import picocli.CommandLine.Command;

@Command(name = "sql", hidden = true)
final class SqlCommand {}
