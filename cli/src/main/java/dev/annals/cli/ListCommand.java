package dev.annals.cli;

import dev.annals.Annals;
import dev.annals.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "list",
    description = "List the files that Annals can read, with their register and year.",
    footer = {"", "Example:", "  annals list raw --kind sas --register bef"})
final class ListCommand extends Subcommand {
  @Parameters(paramLabel = "DIR", arity = "0..1", description = "The folder to search.")
  @Nullable Path folder;

  @Option(
      names = "--project-id",
      paramLabel = "N",
      description =
          "Search E:/rawdata/N and E:/workdata/N, or under ANNALS_RAWDATA and ANNALS_WORKDATA.")
  @Nullable String projectId;

  @Option(
      names = "--kind",
      paramLabel = "KIND",
      description = "Only this kind of file, such as sas or parquet.")
  @Nullable String kind;

  @Option(names = "--register", paramLabel = "NAME", description = "Only this register.")
  @Nullable String register;

  @Mixin TableOutput tables = new TableOutput();

  @Override
  public Integer call() {
    if (kind != null && !Annals.kinds().contains(kind.toLowerCase(Locale.ROOT))) {
      throw wrongUsage("--kind takes one of " + String.join(", ", Annals.kinds()));
    }
    List<SourceFile> files =
        files().stream()
            .filter(file -> kind == null || file.kind().equalsIgnoreCase(kind))
            .filter(file -> register == null || file.register().equalsIgnoreCase(register))
            .toList();
    tables.print(
        out(),
        List.of("register", "year", "kind", "bytes", "path"),
        files,
        file ->
            TableOutput.row(file.register(), file.year(), file.kind(), file.bytes(), file.path()));
    return 0;
  }

  private List<SourceFile> files() {
    if (folder != null && projectId == null) {
      return Annals.list(folder);
    }
    if (folder == null && projectId != null) {
      return Annals.list(projectId);
    }
    throw wrongUsage("give either a folder or --project-id");
  }
}
