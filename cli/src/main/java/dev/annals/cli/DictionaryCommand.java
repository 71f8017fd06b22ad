package dev.annals.cli;

import picocli.CommandLine.Command;

@Command(
    name = "dictionary",
    description = "Review and harmonise a register's variables.",
    footer = {"", "Example:", "  annals dictionary show store bef"},
    subcommands = {
      DictionaryShowCommand.class,
      DictionarySuggestCommand.class,
      DictionaryDismissCommand.class,
      DictionaryExportCommand.class,
      DictionaryImportCommand.class,
      DictionaryMergeCommand.class,
      DictionaryMapCommand.class,
      DictionaryRecodeCommand.class,
      DictionaryMissingCommand.class,
      DictionaryAlignCommand.class,
      DictionaryLookupCommand.class,
      DictionarySetCommand.class,
      DictionarySortCommand.class,
      DictionaryUndoCommand.class,
      DictionaryKeyCommand.class,
      DictionaryLinkCommand.class,
      DictionaryRuleCommand.class
    })
final class DictionaryCommand {}
