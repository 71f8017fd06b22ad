package dev.annals.tests;

import dev.annals.testing.EditedWorkbook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The base of tests that run dictionary commands on a register {@code t}. */
abstract class DictionaryWorkspace extends CommandWorkspace {

  Ran tryDictionary(String command, Object... arguments) {
    return annals(
        Stream.concat(Stream.of("dictionary", command, store(), "t"), Stream.of(arguments))
            .toArray());
  }

  String dictionary(String command, Object... arguments) {
    return succeeded(tryDictionary(command, arguments));
  }

  EditedWorkbook export() throws IOException {
    Path file = folder.resolve("t.xlsx");
    dictionary("export", file, "--overwrite");
    return new EditedWorkbook(file);
  }

  String apply(EditedWorkbook book) throws IOException {
    return dictionary("import", book.save());
  }

  /** Returns a line of the register's variables, a line of their types, and then its rows. */
  List<String> table() {
    List<String> lines =
        new ArrayList<>(
            List.of(
                String.join(
                    "|",
                    query(
                        "select column_name from (describe select * exclude (year, source_file)"
                            + " from t)"))));
    lines.addAll(typed("* exclude (year, source_file)", "t"));
    return lines;
  }
}
