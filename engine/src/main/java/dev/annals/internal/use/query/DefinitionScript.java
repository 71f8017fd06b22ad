package dev.annals.internal.use.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.annals.AnnalsException;
import dev.annals.SqlDialect;
import dev.annals.internal.sql.SqlFragments;
import dev.annals.internal.sql.derive.AssignmentFault;
import dev.annals.internal.sql.derive.ExpressionSandbox;
import dev.annals.internal.sql.derive.RefusedExpression;
import dev.annals.internal.sql.dictionary.DataProbe;
import dev.annals.internal.sql.dictionary.Part;
import dev.annals.internal.sql.dictionary.PartFile;
import dev.annals.internal.sql.dictionary.RegisterDictionary;
import dev.annals.internal.sql.spark.SparkPaths;
import dev.annals.internal.sql.spark.SparkViews;
import dev.annals.internal.sql.views.RegisterViews;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A register's whole definition as a script. */
public final class DefinitionScript {
  private DefinitionScript() {}

  /** The root takes the place of the store's folder in each path. */
  public static String of(
      RegisterDictionary dictionary,
      SqlDialect dialect,
      Path store,
      @Nullable String root,
      DataProbe evidence) {
    List<AssignmentFault> faults = AssignmentFault.causes(dictionary.derived().program().faults());
    if (!faults.isEmpty()) {
      throw refusal(
          dictionary,
          faults.stream().map(f -> "the derivation " + f.assignment().name() + ": " + f.cause()));
    }
    String own =
        dialect == SqlDialect.SPARK ? SparkPaths.local(store.toString()) : store.toString();
    String given = root != null && dialect == SqlDialect.SPARK ? SparkPaths.given(root) : root;
    String folder = requireNonNullElse(given, own).replaceFirst("[/\\\\]*$", "/");
    List<Part> parts = dictionary.parts().stream().map(part -> under(folder, store, part)).toList();
    RegisterDictionary moved = dictionary.movedTo(parts, evidence);
    return (dialect == SqlDialect.SPARK ? spark(moved, evidence) : duckDb(moved))
        .collect(joining(";\n\n", "", ";\n"));
  }

  private static Stream<String> duckDb(RegisterDictionary dictionary) {
    return Stream.concat(
            RegisterViews.schemas().stream(), RegisterViews.create(dictionary).stream())
        .map(SqlFragments::render);
  }

  private static Stream<String> spark(RegisterDictionary dictionary, DataProbe evidence) {
    try (ExpressionSandbox sandbox = evidence.sandbox()) {
      return SparkViews.create(dictionary, sandbox).stream();
    } catch (RefusedExpression e) {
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

  private static AnnalsException refusal(RegisterDictionary dictionary, Stream<String> causes) {
    return new AnnalsException(
        "the SQL of "
            + dictionary.register()
            + " cannot be written. Change these, or take a derivation back with derive --remove:\n"
            + "  "
            + causes.collect(joining("\n  ")));
  }
}
