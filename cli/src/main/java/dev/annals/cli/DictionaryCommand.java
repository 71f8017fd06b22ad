package dev.annals.cli;

import picocli.CommandLine.Command;

@Command(
    name = "dictionary",
    description = "Review a register's variables.",
    footer = {"", "Example:", "  annals dictionary show store bef"},
    subcommands = {DictionaryShowCommand.class})
final class DictionaryCommand {}
