package dev.annals.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.library.Architectures;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import dev.annals.Annals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of docs/architecture.md. */
class ArchitectureTest {
  /** From the top down. A layer may use only those after it. */
  private static final List<String> LAYERS =
      List.of("cli", "facade", "run", "use", "harmonise", "store", "source", "base", "sql");

  private static final String INTERNAL = "dev.annals.internal";
  private static final JavaClasses PRODUCT = importProduct();

  @Test
  void aLayerUsesOnlyThoseBelowIt() {
    LayeredArchitecture rule =
        Architectures.layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String layer : LAYERS) {
      rule = rule.layer(layer).definedBy(classesOf(layer));
    }
    rule = rule.whereLayer(LAYERS.get(0)).mayNotBeAccessedByAnyLayer();
    for (int i = 1; i < LAYERS.size(); i++) {
      String[] above = LAYERS.subList(0, i).toArray(String[]::new);
      rule = rule.whereLayer(LAYERS.get(i)).mayOnlyBeAccessedByLayers(above);
    }
    rule.ensureAllClassesAreContainedInArchitecture().check(PRODUCT);
  }

  @Test
  void theManualsPictureShowsTheseLayers() throws IOException {
    assertThat(Files.readAllLines(CommandWorkspace.checkout().resolve("docs/architecture.md")))
        .filteredOn(line -> line.startsWith("│"))
        .map(line -> line.split("│")[1].strip())
        .isEqualTo(LAYERS);
  }

  @Test
  void packagesFormNoCycleAtAnyDepth() {
    slices().matching(INTERNAL + ".(**)").should().beFreeOfCycles().check(PRODUCT);
    checkSubtrees(PRODUCT.getPackage(INTERNAL));
  }

  @Test
  void theCommandUsesOnlyThePublicApiAndSharedPhrases() {
    noClasses()
        .that(classesOf("cli"))
        .should()
        .dependOnClassesThat(
            resideInAPackage(INTERNAL + "..")
                .and(resideOutsideOfPackage(INTERNAL + ".base.message..")))
        .check(PRODUCT);
  }

  @Test
  void sqlOpensNoFileAndNoDatabase() {
    noClasses()
        .that(classesOf("sql"))
        .should()
        .dependOnClassesThat(
            resideInAnyPackage(
                    "java.nio.file..",
                    "java.nio.channels..",
                    "java.net..",
                    "java.sql..",
                    "org.duckdb..")
                .or(
                    JavaClass.Predicates.simpleNameContaining("File")
                        .and(resideInAPackage("java.io"))))
        .check(PRODUCT);
  }

  @Test
  void noTwoSourceFilesShareAName() throws IOException {
    List<String> names = new ArrayList<>();
    for (String module : List.of("sql", "engine", "cli", "tests")) {
      for (String file :
          CommandWorkspace.files(CommandWorkspace.checkout().resolve(module).resolve("src"))) {
        names.add(Path.of(file).getFileName().toString());
      }
    }
    assertThat(names)
        .filteredOn(name -> name.endsWith(".java") && !name.equals("package-info.java"))
        .contains("Annals.java")
        .doesNotHaveDuplicates();
  }

  /** Checks that a package's children, each with all that is under it, form no cycle. */
  private static void checkSubtrees(JavaPackage parent) {
    if (!parent.getSubpackages().isEmpty()) {
      slices().matching(parent.getName() + ".(*)..").should().beFreeOfCycles().check(PRODUCT);
      parent.getSubpackages().forEach(ArchitectureTest::checkSubtrees);
    }
  }

  private static DescribedPredicate<JavaClass> classesOf(String layer) {
    DescribedPredicate<JavaClass> facade = belongToAnyOf(Annals.class);
    DescribedPredicate<JavaClass> stage = resideInAPackage(INTERNAL + "." + layer + "..");
    return switch (layer) {
      case "cli" -> resideInAPackage("dev.annals.cli..");
      case "facade" -> facade;
      case "base" -> stage.or(resideInAPackage("dev.annals").and(DescribedPredicate.not(facade)));
      case "sql" -> stage.or(resideInAPackage("dev.annals.stages"));
      default -> stage;
    };
  }

  private static JavaClasses importProduct() {
    // The rules need only the names of the libraries' classes, and reading those classes is slow.
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    return new ClassFileImporter()
        .withImportOption(ArchitectureTest::hasMainSource)
        .importPackages("dev.annals");
  }

  private static boolean hasMainSource(Location classFile) {
    String source =
        classFile
            .asURI()
            .toString()
            .replaceFirst(".*/(dev/annals/[\\w/-]+).*", "src/main/java/$1.java");
    return Stream.of("sql", "engine", "cli")
        .anyMatch(
            module -> Files.exists(CommandWorkspace.checkout().resolve(module).resolve(source)));
  }
}
