package dev.annals.cli;

import dev.annals.Annals;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "recipe",
    description = "Print everything that was decided for a store, as TOML for build --recipe.",
    footer = {"", "Example:", "  annals recipe store > annals.toml"})
final class RecipeCommand extends Subcommand {
  @Parameters(paramLabel = "STORE", description = "The store's folder.")
  Path store;

  @Option(
      names = "--root",
      paramLabel = "FOLDER",
      description = "Where the paths lead from. Default: the deepest folder with all the sources.")
  @Nullable Path root;

  @Override
  public Integer call() {
    out().print(root == null ? Annals.recipe(store) : Annals.recipe(store, root));
    return 0;
  }
}
