package dev.annals.cli;

import dev.annals.DictionaryEditor;
import dev.annals.LookupSource;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lookup",
    sortOptions = false,
    description = "Look a variable's codes up in a table, for a new variable or for value labels.",
    footer = {
      "",
      "Examples:",
      "  annals dictionary lookup store bef KOM --from raw/bef2020.csv --key kom --value bynavn"
          + " --as TOWN",
      "  annals dictionary lookup store bef KOM --from bef --key KOM --value BYNAVN --labels",
      "  annals dictionary lookup store bef KOM --as TOWN --remove"
    })
final class DictionaryLookupCommand extends EditSubcommand {
  @Parameters(index = "2", paramLabel = "UNINAME", description = "The variable that has the codes.")
  String uniname;

  @Option(
      names = "--from",
      paramLabel = "FILE|REGISTER",
      description =
          "The table: a file that Annals reads, or a register. It is copied into the store.")
  @Nullable Path from;

  @Option(names = "--key", paramLabel = "COLUMN", description = "The table's column of codes.")
  @Nullable String key;

  @Option(names = "--value", paramLabel = "COLUMN", description = "The table's column of values.")
  @Nullable String value;

  @Option(names = "--as", paramLabel = "NAME", description = "Add the values as this variable.")
  @Nullable String target;

  @Option(names = "--labels", description = "Make the values the labels of the codes.")
  boolean labels;

  @Option(
      names = "--years",
      paramLabel = "YEARS",
      description = "The years in which the table holds, such as 1998-2007 or -2006. Default: all.")
  String years = "";

  @Option(
      names = "--where",
      paramLabel = "COLUMN=VALUE",
      description = "Only these rows of the table, such as FMTNAME=KOM. May be repeated.")
  Map<String, String> filters = new LinkedHashMap<>();

  @Option(
      names = "--remove",
      description = "Take back the variable's lookups, or only that of --as or --labels.")
  boolean remove;

  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  DictionaryEditor.Changes edit(DictionaryEditor editor) {
    if (labels && target != null) {
      throw wrongUsage("give --as or --labels, and not both");
    }
    if (remove) {
      if (from != null || !years.isEmpty()) {
        throw wrongUsage("--remove takes no --from or --years");
      }
      return editor.removeLookup(uniname, labels ? "" : target);
    }
    if (from == null
        || key == null
        || value == null
        || (!labels && (target == null || target.isBlank()))) {
      throw wrongUsage("give --from, --key and --value, and then --as NAME or --labels");
    }
    LookupSource table = LookupSource.of(from, key, value).withReading(usage(reading::options));
    for (Map.Entry<String, String> filter : filters.entrySet()) {
      table = table.where(filter.getKey(), filter.getValue());
    }
    return target == null
        ? editor.lookupLabels(uniname, years, table)
        : editor.lookup(uniname, years, table, target);
  }
}
