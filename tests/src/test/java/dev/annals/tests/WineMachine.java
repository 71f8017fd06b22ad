package dev.annals.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.internal.base.io.FolderRemoval;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * A Wine prefix of its own, with the Windows zip unpacked and on the PATH. One local folder is at
 * once {@code D:\}, {@code E:\} and {@code \\server\share}.
 */
final class WineMachine {
  private static final String INSTALLED = "C:\\Program Files\\Annàls";
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";

  private final Path home;

  private WineMachine(Path home) {
    this.home = home;
  }

  static WineMachine start(Path home, Path zip) throws Exception {
    WineMachine machine = new WineMachine(home);
    Files.createDirectories(machine.disk());
    Path prefix = Files.createDirectories(home.resolve("prefix"));
    // A server that stays saves each command the start of Windows' services.
    CommandWorkspace.succeeded(machine.run(home, Map.of(), "wineserver", "-p"));
    CommandWorkspace.succeeded(machine.run(home, Map.of(), "wine", "winecfg", "-v", "win10"));
    for (String device : new String[] {"d:", "e:", "unc/server/share"}) {
      Path link = prefix.resolve("dosdevices").resolve(device);
      Files.createDirectories(link.getParent());
      Files.deleteIfExists(link);
      Files.createSymbolicLink(link, machine.disk());
    }
    unzip(zip, machine.installed());
    return machine;
  }

  Path disk() {
    return home.resolve("disk");
  }

  Path installed() {
    return home.resolve("prefix/drive_c").resolve(INSTALLED.substring(3).replace('\\', '/'));
  }

  /** Has cmd run a line in a folder of the disk. A variable carries the line there unchanged. */
  CommandWorkspace.Ran cmd(Path folder, String line) throws Exception {
    return run(folder, Map.of("TYPED", line), "wine", "cmd", "/c", "%TYPED%");
  }

  /** Starts {@link FileHolder} on a file of the disk, and returns once that holds the file. */
  AutoCloseable hold(String how, Path file) throws Exception {
    Path signal = home.resolve("holding");
    Process holder =
        command(home, java(FileHolder.class, how, "D:/" + disk().relativize(file), "Z:" + signal))
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("holder.txt").toFile())
            .start();
    while (!Files.exists(signal)) {
      assertThat(holder.waitFor(50, TimeUnit.MILLISECONDS))
          .as(() -> read(home.resolve("holder.txt")))
          .isFalse();
    }
    return () -> {
      Files.deleteIfExists(signal);
      holder.waitFor();
    };
  }

  /** Runs a class's main method on the zip's Java, with the zip's Annals, and without cmd. */
  CommandWorkspace.Ran runJava(Path folder, Class<?> program, String... arguments)
      throws Exception {
    return run(folder, Map.of(), java(program, arguments));
  }

  private static String[] java(Class<?> program, String... arguments) throws URISyntaxException {
    Path tests =
        Path.of(WineMachine.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    return Stream.concat(
            Stream.of(
                "wine",
                INSTALLED + "\\runtime\\bin\\java.exe",
                QUICK_START,
                "-cp",
                INSTALLED + "\\lib\\annals.jar;Z:" + tests,
                program.getName()),
            Stream.of(arguments))
        .toArray(String[]::new);
  }

  /** Ends the programs of this prefix, and of no other, and deletes it without following links. */
  void stop() throws Exception {
    run(home, Map.of(), "wineserver", "-k");
    run(home, Map.of(), "wineserver", "-w");
    FolderRemoval.delete(home.resolve("prefix"));
  }

  /** Output goes to files, since Java under Wine cannot use a pipe of Linux. */
  private CommandWorkspace.Ran run(Path folder, Map<String, String> variables, String... words)
      throws Exception {
    Path out = Files.createTempFile(home, "out", ".txt");
    Path err = Files.createTempFile(home, "err", ".txt");
    ProcessBuilder command =
        command(folder, words).redirectOutput(out.toFile()).redirectError(err.toFile());
    command.environment().putAll(variables);
    Process process = command.start();
    assertThat(process.waitFor(3, TimeUnit.MINUTES)).as("%s ended", variables).isTrue();
    return new CommandWorkspace.Ran(process.exitValue(), read(out), read(err));
  }

  /**
   * Linux puts a program's C heap at a random address. Debian's Wine ends without a word where that
   * covers Windows' shared page, so the addresses are fixed, and the heap is not enlarged.
   */
  private ProcessBuilder command(Path folder, String... words) {
    ProcessBuilder command =
        new ProcessBuilder(Stream.concat(Stream.of("setarch", "-R"), Stream.of(words)).toList())
            .directory(folder.toFile())
            .redirectInput(Path.of("/dev/null").toFile());
    command.environment().remove("GLIBC_TUNABLES");
    command
        .environment()
        .putAll(
            Map.of(
                "WINEPREFIX",
                home.resolve("prefix").toString(),
                "WINEDEBUG",
                "-all",
                "WINEDLLOVERRIDES",
                "mscoree,mshtml,winemenubuilder.exe=",
                "WINEPATH",
                INSTALLED + "\\bin",
                "LC_ALL",
                "C.UTF-8",
                "ANNALS_JAVA_OPTS",
                QUICK_START));
    return command;
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  /** Unpacks the zip's one folder under another name. */
  private static void unzip(Path zip, Path folder) throws IOException {
    try (ZipFile archive = new ZipFile(zip.toFile());
        Stream<? extends ZipEntry> entries = archive.stream()) {
      for (ZipEntry entry : entries.filter(one -> !one.isDirectory()).toList()) {
        Path file = folder.resolve(entry.getName().replaceFirst("^[^/]*/", ""));
        Files.createDirectories(file.getParent());
        try (InputStream in = archive.getInputStream(entry)) {
          Files.copy(in, file);
        }
      }
    }
  }
}
