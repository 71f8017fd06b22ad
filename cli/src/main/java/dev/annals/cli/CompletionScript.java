package dev.annals.cli;

import picocli.AutoComplete;

/** Prints the script with which bash completes commands and options. The release's zip holds it. */
public final class CompletionScript {
  private CompletionScript() {}

  public static void main(String[] arguments) {
    System.out.print(text());
  }

  static String text() {
    return AutoComplete.bash("annals", Main.commandLine());
  }
}
