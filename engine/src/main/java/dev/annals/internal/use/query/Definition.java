package dev.annals.internal.use.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.annals.AnnalsException;
import dev.annals.SqlDialect;
import dev.annals.internal.sql.Sql;
import dev.annals.internal.sql.derive.Fault;
import dev.annals.internal.sql.derive.Refusal;
import dev.annals.internal.sql.derive.Sandbox;
import dev.annals.internal.sql.dictionary.Dictionary;
import dev.annals.internal.sql.dictionary.Evidence;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartFile;
import dev.annals.internal.sql.spark.SparkViews;
import dev.annals.internal.sql.views.RegisterViews;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A register's whole definition as a script. */
public final class Definition {
  private Definition() {}

  /** The root takes the place of the store's folder in each path. */
  public static String of(
      Dictionary dictionary,
      SqlDialect dialect,
      Path store,
      @Nullable String root,
      Evidence evidence) {
    List<Fault> faults = Fault.causes(dictionary.derived().program().faults());
    if (!faults.isEmpty()) {
      throw refusal(
          dictionary,
          faults.stream().map(f -> "the derivation " + f.assignment().name() + ": " + f.cause()));
    }
    String own = dialect == SqlDialect.SPARK ? "file:" + store.toUri().getPath() : store.toString();
    String folder = requireNonNullElse(root, own).replaceFirst("[/\\\\]*$", "/");
    List<Part> parts = dictionary.parts().stream().map(part -> under(folder, store, part)).toList();
    Dictionary moved = Dictionary.of(dictionary.register(), parts, dictionary.choices(), evidence);
    return (dialect == SqlDialect.SPARK ? spark(moved, evidence) : duckDb(moved))
        .collect(joining(";\n\n", "", ";\n"));
  }

  private static Stream<String> duckDb(Dictionary dictionary) {
    return Stream.concat(
            RegisterViews.schemas().stream(), RegisterViews.create(dictionary).stream())
        .map(Sql::render);
  }

  private static Stream<String> spark(Dictionary dictionary, Evidence evidence) {
    try (Sandbox sandbox = evidence.sandbox()) {
      return SparkViews.create(dictionary, sandbox).stream();
    } catch (Refusal e) {
      throw refusal(dictionary, e.why().lines());
    }
  }

  private static Part under(String folder, Path store, Part part) {
    String within = store.relativize(Path.of(part.file().path())).toString().replace('\\', '/');
    return new Part(
        part.year(),
        PartFile.ofStore(folder + within),
        part.id(),
        part.rows(),
        part.columns(),
        part.runs());
  }

  private static AnnalsException refusal(Dictionary dictionary, Stream<String> causes) {
    return new AnnalsException(
        "the SQL of "
            + dictionary.register()
            + " cannot be written. Change these, or take a derivation back with derive --remove:\n"
            + "  "
            + causes.collect(joining("\n  ")));
  }
}
