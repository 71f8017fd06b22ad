package dev.annals.cli;

import java.nio.file.Path;
import picocli.CommandLine.Parameters;

/** A command about one register of a store. */
abstract class RegisterSubcommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "STORE", description = "The store's folder.")
  Path store;

  @Parameters(index = "1", paramLabel = "REGISTER", description = "The register's name.")
  String register;
}
