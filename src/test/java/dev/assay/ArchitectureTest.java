package dev.assay;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.assay");
  private static final List<String> PACKAGES =
      List.of(
          "model",
          "cases",
          "problems",
          "intake",
          "sandbox",
          "language",
          "compare",
          "judge",
          "testdata",
          "store",
          "report",
          "batch",
          "cli");

  private static String[] packages(Stream<String> names) {
    return names.map(name -> "dev.assay." + name + "..").toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource({
    "model, ''",
    "cases, model",
    "problems, model cases",
    "intake, model cases problems",
    "sandbox, model",
    "language, model sandbox",
    "compare, model sandbox",
    "judge, model cases problems sandbox language compare",
    "testdata, model cases problems intake sandbox language compare judge",
    "store, model",
    "report, model",
    "batch, model cases problems intake sandbox language compare judge testdata store report"
  })
  void aPackageImportsOnlyWhatItMay(String name, String allowed) {
    Stream<String> forbidden =
        PACKAGES.stream()
            .filter(
                other -> !other.equals(name) && !List.of(allowed.split(" ", -1)).contains(other));
    noClasses()
        .that()
        .resideInAnyPackage(packages(Stream.of(name)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(forbidden))
        .check(PRODUCT);
  }

  @Test
  void everyClassIsInAKnownPackageAndThereAreNoCycles() {
    classes().should().resideInAnyPackage(packages(PACKAGES.stream())).check(PRODUCT);
    slices().matching("dev.assay.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void frameworksStayInTheirPackages() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(Stream.of("batch", "store", "cli")))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.springframework..")
        .check(PRODUCT);
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.assay.batch.remote")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "jakarta.jms..", "org.apache.activemq..", "org.springframework.batch.integration..")
        .check(PRODUCT);
  }
}
