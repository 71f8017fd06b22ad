package dev.annals.tests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.annals.Annals;
import dev.annals.cli.Main;
import dev.annals.stages.StagePlanner;
import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChangeType;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.CtNewMethod;
import javassist.Modifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.CommandSpec;

/**
 * A program or a script that was written for a release still works. The files under {@code
 * released} hold that release's public classes and its commands, and are never written again.
 */
class ReleasedSurfaceTest {
  private static final Path RELEASED = Path.of("src/test/resources/released");
  private static final File RELEASED_API = RELEASED.resolve("api-0.1.0.jar").toFile();

  /**
   * Every other released interface is, or lies within, one that is not for clients to implement.
   */
  private static final Set<String> IMPLEMENTED_BY_CLIENTS =
      Set.of("dev.annals.Progress", "dev.annals.stages.SqlParser");

  private static final Set<JApiCompatibilityChangeType> ADDED_METHODS =
      Set.of(
          JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE,
          JApiCompatibilityChangeType.METHOD_ABSTRACT_ADDED_IN_IMPLEMENTED_INTERFACE);

  private final ClassPool classes = new ClassPool(true);
  @TempDir Path folder;

  @Test
  void theJavaApiHasNoBreak() throws Exception {
    assertThat(breaks()).isEmpty();
  }

  @Test
  void eachKindOfBreakIsFound() throws Exception {
    CtClass facade = classes.get(Annals.class.getName());
    facade.removeMethod(facade.getDeclaredMethod("listSasRegisters"));
    classes.get(StagePlanner.class.getName()).setModifiers(Modifier.FINAL);
    CtClass policies = classes.get("dev.annals.Duplicates");
    policies.removeField(policies.getField("ALL"));
    addMethod("dev.annals.Progress");
    addMethod("dev.annals.Register");
    assertThat(breaks())
        .contains(
            "dev.annals.Annals.listSasRegisters: METHOD_REMOVED",
            "dev.annals.stages.StagePlanner: CLASS_LESS_ACCESSIBLE",
            "dev.annals.Duplicates.ALL: FIELD_REMOVED",
            "dev.annals.Progress.added: METHOD_ADDED_TO_INTERFACE")
        .noneMatch(found -> found.startsWith("dev.annals.Register"));
  }

  @Test
  void noCommandOrFlagIsLost() throws IOException {
    assertThat(lost(CommandSurface.lines())).isEmpty();
  }

  @Test
  void aLostCommandIsFound() throws IOException {
    CommandSpec annals = Main.commandLine().getCommandSpec();
    annals.removeSubcommand("sql");
    assertThat(lost(CommandSurface.lines("annals", annals)))
        .contains("annals sql", "annals sql --dialect =SPARK", "annals sql --root VALUE")
        .allMatch(line -> line.startsWith("annals sql"));
  }

  private static List<String> lost(List<String> now) throws IOException {
    return Files.readAllLines(RELEASED.resolve("commands-0.1.0.txt")).stream()
        .filter(line -> !now.contains(line))
        .toList();
  }

  private void addMethod(String toInterface) throws Exception {
    CtClass type = classes.get(toInterface);
    type.addMethod(CtNewMethod.abstractMethod(CtClass.voidType, "added", null, null, type));
  }

  /** Returns each change since the release that stops a client from compiling or from running. */
  private List<String> breaks() throws Exception {
    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    List<String> breaks = new ArrayList<>();
    for (JApiClass type :
        new JarArchiveComparator(options)
            .compare(
                new JApiCmpArchive(RELEASED_API, "0.1.0"), new JApiCmpArchive(apiNow(), "now"))) {
      String name = type.getFullyQualifiedName();
      addBreaks(name, "", type, breaks);
      addBreaks(name, "", type.getSuperclass(), breaks);
      type.getInterfaces().forEach(parent -> addBreaks(name, "", parent, breaks));
      type.getConstructors().forEach(one -> addBreaks(name, ".new", one, breaks));
      type.getMethods().forEach(one -> addBreaks(name, "." + one.getName(), one, breaks));
      type.getFields().forEach(one -> addBreaks(name, "." + one.getName(), one, breaks));
    }
    return breaks;
  }

  private static void addBreaks(
      String type, String member, JApiCompatibility compared, List<String> breaks) {
    compared.getCompatibilityChanges().stream()
        .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
        .filter(
            change ->
                IMPLEMENTED_BY_CLIENTS.contains(type) || !ADDED_METHODS.contains(change.getType()))
        .forEach(change -> breaks.add(type + member + ": " + change.getType()));
  }

  /** Writes a jar of the released classes as they are now. A class that is gone is left out. */
  private File apiNow() throws Exception {
    Path jar = folder.resolve("now.jar");
    try (JarFile released = new JarFile(RELEASED_API);
        JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (String entry : released.stream().map(JarEntry::getName).toList()) {
        CtClass now = classes.getOrNull(entry.replaceFirst("\\.class$", "").replace('/', '.'));
        if (now != null) {
          out.putNextEntry(new JarEntry(entry));
          out.write(now.toBytecode());
        }
      }
    }
    return jar.toFile();
  }
}
