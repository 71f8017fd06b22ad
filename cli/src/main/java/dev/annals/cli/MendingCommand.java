package dev.annals.cli;

import dev.annals.Notice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The command that was run, with the remedies of its notices joined into it. */
final class MendingCommand {
  private final CommandSpec spec;

  /** Each flag with its value, or an input. */
  private final Set<List<String>> additions = new LinkedHashSet<>();

  /** The addition for each flag that can be given only once. */
  private final Map<OptionSpec, List<String>> single = new HashMap<>();

  private MendingCommand(CommandSpec spec) {
    this.spec = spec;
  }

  /**
   * Returns the arguments of one command with all the remedies, or of several if some contradict.
   */
  static List<List<String>> alternatives(CommandSpec spec, List<Notice> notices) {
    List<List<String>> commands = new ArrayList<>();
    List<Notice> left = new ArrayList<>(notices);
    while (!left.isEmpty()) {
      MendingCommand command = new MendingCommand(spec);
      left.removeIf(notice -> command.add(notice.remedy()));
      commands.add(command.arguments());
    }
    return commands;
  }

  /** Adds a remedy, unless it needs another value of a flag than an earlier remedy does. */
  private boolean add(List<String> remedy) {
    List<List<String>> words = grouped(remedy);
    if (words.stream().anyMatch(this::conflicts)) {
      return false;
    }
    for (List<String> group : words) {
      OptionSpec option = option(group.get(0));
      if (option != null && !option.isMultiValue()) {
        single.put(option, group);
      }
      additions.add(group);
    }
    return true;
  }

  /** The original arguments, less those that a remedy replaces, and then the remedies. */
  private List<String> arguments() {
    List<String> original = spec.commandLine().getParseResult().originalArgs();
    int end = original.contains("--") ? original.indexOf("--") : original.size();
    List<String> arguments = new ArrayList<>();
    for (List<String> group : grouped(original.subList(0, end))) {
      OptionSpec option = option(group.get(0));
      if (option == null || !(single.containsKey(option) || additions.contains(group))) {
        arguments.addAll(group);
      }
    }
    additions.forEach(arguments::addAll);
    arguments.addAll(original.subList(end, original.size()));
    return arguments;
  }

  private boolean conflicts(List<String> group) {
    OptionSpec option = option(group.get(0));
    return option != null && !single.getOrDefault(option, group).equals(group);
  }

  private List<List<String>> grouped(List<String> words) {
    List<List<String>> groups = new ArrayList<>();
    int start = 0;
    while (start < words.size()) {
      OptionSpec option = option(words.get(start));
      boolean takesNext =
          option != null && option.arity().min() > 0 && !words.get(start).contains("=");
      int end = Math.min(words.size(), start + (takesNext ? 2 : 1));
      groups.add(words.subList(start, end));
      start = end;
    }
    return groups;
  }

  private @Nullable OptionSpec option(String word) {
    return spec.optionsMap().get(word.replaceFirst("=.*", ""));
  }
}
