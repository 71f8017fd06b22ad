package dev.annals.cli;

import picocli.CommandLine.Command;

@Command(name = "derive", hidden = true)
final class DeriveCommand {}
