package dev.annals.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(
              location -> !location.contains("test-classes") && !location.contains("-tests.jar"))
          .importPackages("dev.annals");

  @Test
  void dataMovesOneWay() {
    noClasses()
        .that()
        .resideInAPackage("..internal.sql..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("java.nio.file..", "java.sql..", "org.duckdb..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAPackage("..internal.source..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..internal.store..",
            "..internal.plan..",
            "..internal.convert..",
            "..internal.harmonise..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideInAPackage("dev.annals.cli..")
        .should()
        .dependOnClassesThat(
            resideInAPackage("dev.annals.internal..")
                .and(resideOutsideOfPackage("..internal.base.message..")))
        .check(PRODUCT);
    slices().matching("dev.annals.internal.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }
}
