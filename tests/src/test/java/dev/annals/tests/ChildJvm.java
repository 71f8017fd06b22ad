package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a program in a process of its own. */
final class ChildJvm {
  private ChildJvm() {}

  /** Runs a class's main method. The result's {@code out} has both its output and its errors. */
  static CommandWorkspace.Ran run(
      Class<?> program, Map<String, String> environment, Object... arguments)
      throws IOException, InterruptedException {
    return run(command(program, environment, arguments));
  }

  static CommandWorkspace.Ran run(ProcessBuilder command) throws IOException, InterruptedException {
    Process process = command.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new CommandWorkspace.Ran(process.waitFor(), printed, "");
  }

  static ProcessBuilder command(
      Class<?> program, Map<String, String> environment, Object... arguments) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                program.getName()));
    Stream.of(arguments).map(Object::toString).forEach(command::add);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(environment);
    return builder;
  }
}
