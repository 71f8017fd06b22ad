package dev.annals.cli;

import picocli.CommandLine.Command;

@Command(name = "profile", hidden = true)
final class ProfileCommand {}
