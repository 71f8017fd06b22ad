package dev.annals.internal.harmonise.update;

import static dev.annals.internal.base.message.UserNotice.warning;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.annals.internal.base.io.DurableFiles;
import dev.annals.internal.base.message.SummaryBuilder;
import dev.annals.internal.harmonise.defined.ResolvedTables;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.store.files.StoreLayout;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The files by which R and Python read a store without its database: {@code annals.R}, {@code
 * annals.py}, and the SQL that they run. A file that would not change is not written.
 */
public final class ClientFiles {
  private static final List<String> SCRIPTS = List.of("annals.R", "annals.py");
  private static final String SCRIPT_MARK = "# Made by Annals";
  private static final String SQL = ".sql";
  private static final String PART_LIST = ".parts";

  private final StoreLayout layout;
  private final Path folder;
  private final ClientSql sql;

  public ClientFiles(StoreLayout layout) {
    this.layout = layout;
    this.folder = layout.root().resolve(ClientSql.FOLDER);
    this.sql = new ClientSql(layout.root());
  }

  /** Whether the file lies where the store keeps a script. */
  public static boolean isScript(StoreLayout layout, Path file) {
    return SCRIPTS.stream().map(layout.root()::resolve).anyMatch(file::equals);
  }

  /** Makes these registers fail in every client, one that has them open too. */
  public void close(Collection<String> registers) throws IOException {
    for (String register : registers) {
      if (Files.exists(folder.resolve(register + SQL))) {
        write(folder.resolve(register + SQL), ClientSql.closed(register));
      }
      if (Files.exists(folder.resolve(register + PART_LIST))) {
        write(folder.resolve(register + PART_LIST), sql.partList(List.of()));
      }
    }
  }

  /** Whether the register's files were made from this state. It reads only one line. */
  boolean areCurrent(String register, String state) throws IOException {
    return Files.exists(folder.resolve(register + PART_LIST))
        && begins(folder.resolve(register + SQL), ClientSql.firstLine(state) + "\n");
  }

  /** The SQL goes last, since its first line vouches for both files. */
  void writeRegister(RegisterDictionary dictionary, String state) throws IOException {
    write(folder.resolve(dictionary.register() + PART_LIST), sql.partList(dictionary.parts()));
    write(folder.resolve(dictionary.register() + SQL), sql.ofRegister(dictionary, state));
  }

  /** Returns the SQL of each defined table, by its name. That of a broken one says why it is. */
  static Map<String, String> sqlOf(ResolvedTables defined) {
    Map<String, String> texts = new HashMap<>();
    defined.tables().forEach(table -> texts.put(table.name(), ClientSql.ofDefined(table)));
    for (String name : defined.faults().keySet()) {
      texts.put(name, ClientSql.broken(defined.brokenText(name).text()));
    }
    return texts;
  }

  /** Closes the defined tables that are to get other SQL, before the registers get theirs. */
  void closeChanging(Map<String, String> defined) throws IOException {
    for (Map.Entry<String, String> table : defined.entrySet()) {
      if (!holds(folder.resolve(table.getKey() + SQL), table.getValue())) {
        close(List.of(table.getKey()));
      }
    }
  }

  void writeDefined(Map<String, String> defined) throws IOException {
    for (Map.Entry<String, String> table : defined.entrySet()) {
      write(folder.resolve(table.getKey() + SQL), table.getValue());
    }
  }

  /** Deletes the files of all other tables. */
  void keepOnly(Set<String> tables) throws IOException {
    List<Path> files;
    try (Stream<Path> entries = Files.list(Files.createDirectories(folder))) {
      files = entries.sorted().toList();
    }
    for (Path file : files) {
      String name = file.getFileName().toString();
      if ((name.endsWith(SQL) || name.endsWith(PART_LIST))
          && !tables.contains(name.substring(0, name.lastIndexOf('.')))) {
        DurableFiles.delete(file);
      }
    }
  }

  /** Where a file of the user's has a script's name, the script goes under {@code .annals}. */
  void writeScripts(SummaryBuilder summary) throws IOException {
    for (String name : SCRIPTS) {
      Path usual = layout.root().resolve(name);
      Path spare = layout.state().resolve(name);
      if (!Files.exists(usual, LinkOption.NOFOLLOW_LINKS) || begins(usual, SCRIPT_MARK)) {
        write(usual, script(name));
      } else if (!Files.exists(spare)) {
        write(spare, script(name));
        summary.tell(
            warning(
                "own-client-script", usual, " is your own and stays. That of Annals is ", spare));
      }
      if (Files.exists(spare)) {
        write(spare, script(name));
      }
    }
  }

  private static String script(String name) throws IOException {
    try (InputStream in = requireNonNull(ClientFiles.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static void write(Path file, String text) throws IOException {
    if (!holds(file, text)) {
      DurableFiles.write(file, text);
    }
  }

  private static boolean holds(Path file, String text) throws IOException {
    // A register's first line tells what it was made from, so a change shows early in a long file.
    String start = text.substring(0, Math.max(0, text.indexOf('\n')));
    return begins(file, start) && Arrays.equals(Files.readAllBytes(file), text.getBytes(UTF_8));
  }

  private static boolean begins(Path file, String text) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    byte[] expected = text.getBytes(UTF_8);
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(expected.length), expected);
    }
  }
}
