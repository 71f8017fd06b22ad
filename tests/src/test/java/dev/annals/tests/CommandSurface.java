package dev.annals.tests;

import dev.annals.cli.Main;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Lists what can be typed after {@code annals}. Run it at a release, to record that release's. */
public final class CommandSurface {
  private CommandSurface() {}

  public static void main(String[] arguments) {
    lines().forEach(System.out::println);
  }

  /**
   * Returns a line for each command, flag, kind of argument, and value that a flag chooses from.
   */
  static List<String> lines() {
    return lines("annals", Main.commandLine().getCommandSpec());
  }

  static List<String> lines(String command, CommandSpec spec) {
    List<String> lines = new ArrayList<>(List.of(command));
    for (OptionSpec option : spec.options()) {
      for (String name : option.names()) {
        addForms(command + " " + name, option, lines);
        if (option.negatable()) {
          lines.add(command + " " + spec.negatableOptionTransformer().makeNegative(name, spec));
        }
      }
    }
    spec.positionalParameters()
        .forEach(argument -> addForms(command + " #" + argument.index().min(), argument, lines));
    spec.subcommands()
        .forEach((name, sub) -> lines.addAll(lines(command + " " + name, sub.getCommandSpec())));
    return lines.stream().sorted().distinct().toList();
  }

  private static void addForms(String typed, ArgSpec argument, List<String> lines) {
    if (argument.arity().min() == 0) {
      lines.add(typed);
    }
    if (argument.arity().max() > 0) {
      lines.add(typed + " VALUE");
    }
    if (argument.isMultiValue()) {
      lines.add(typed + " (repeated)");
    }
    if (!argument.required()) {
      lines.add(typed + " (optional)");
    }
    for (Class<?> type : argument.auxiliaryTypes()) {
      for (Object choice : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
        lines.add(typed + " =" + ((Enum<?>) choice).name());
      }
    }
  }
}
