package dvdstore.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import com.tngtech.archunit.library.GeneralCodingRules;
import dvdstore.report.Csv;
import dvdstore.report.Json;
import dvdstore.report.Text;
import dvdstore.report.format.internal.SavedFindings;
import dvdstore.report.view.internal.LikeWarnings;
import dvdstore.system.support.Ds;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

@Order(2)
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dvdstore");

    @Test
    void modulesDependOnlyAlongTheirArrows() {
        Architectures.LayeredArchitecture modules =
                Architectures.layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module :
                List.of("cli", "study", "selftest", "loader", "web", "driver", "report", "store", "statistics")) {
            modules = modules.layer(module).definedBy("dvdstore." + module + "..");
        }
        modules.whereLayer("loader")
                .mayOnlyAccessLayers("store")
                .whereLayer("web")
                .mayOnlyAccessLayers("store")
                .whereLayer("driver")
                .mayOnlyAccessLayers("store", "report")
                .whereLayer("study")
                .mayOnlyAccessLayers("driver", "loader", "report", "store")
                .whereLayer("selftest")
                .mayOnlyAccessLayers("driver", "loader", "web", "report", "store")
                .whereLayer("report")
                .mayOnlyAccessLayers("store", "statistics")
                .whereLayer("statistics")
                .mayNotAccessAnyLayer()
                .whereLayer("store")
                .mayNotAccessAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void onlyOnePackageTouchesGatling() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dvdstore.driver.gatling")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.gatling..", "io.netty..", "scala..")
                .check(PRODUCT);
    }

    @Test
    void onlyAnEnginesOwnPackagesKnowIt() {
        noClasses()
                .that()
                .resideOutsideOfPackages(
                        "dvdstore.*.postgresql", "dvdstore.*.mysql", "dvdstore.*.sqlserver", "dvdstore.bench")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..postgresql..", "..mysql..", "..mariadb..", "..sqlserver..")
                .check(PRODUCT);
    }

    @Test
    void reportsKnowNoDatabaseAndPagesNoSql() {
        noClasses()
                .that()
                .resideInAPackage("dvdstore.report..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("java.sql")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage("dvdstore.web..")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(Statement.class)
                .check(PRODUCT);
    }

    /** The build keeps the modules in order. This keeps each to its job. */
    @Test
    void theAnalysisKnowsNoFilesAndNoEnglish() {
        noClasses()
                .that()
                .resideInAnyPackage("dvdstore.report.analysis..", "dvdstore.statistics..")
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAnyPackage(
                                "java.nio.file..", "java.util.regex..", "..view..", "..importers..", "..report.io..")
                        .or(JavaClass.Predicates.belongToAnyOf(Text.class, Json.class, Csv.class)))
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..report.format..",
                        "..report.importers..",
                        "..report.metrics..",
                        "..report.io..",
                        "..report.finding..",
                        "..report.internal")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..analysis..", "..view..")
                .check(PRODUCT);
    }

    @Test
    void noFilesImportEachOtherInACircle() {
        Map<String, Set<String>> imports = new HashMap<>();
        PRODUCT.stream()
                .filter(type -> !type.getName().contains(".templates."))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> !use.getOriginClass()
                        .getPackageName()
                        .equals(use.getTargetClass().getPackageName()))
                .forEach(use -> imports.computeIfAbsent(file(use.getOriginClass()), key -> new HashSet<>())
                        .add(file(use.getTargetClass())));
        assertThat(imports).containsKeys("dvdstore.report.Result", "dvdstore.driver.Run", "dvdstore.cli.Main");
        boolean peeled;
        do {
            peeled = imports.values().removeIf(used -> used.stream().noneMatch(imports::containsKey));
        } while (peeled);
        assertThat(imports.keySet()).as("in a circle, or importing one").isEmpty();
    }

    private static String file(JavaClass type) {
        return type.getName().replaceFirst("\\$.*", "");
    }

    /** A released class whose signature names an internal one ties that to its package for good. */
    @Test
    void noMorePublicClassesExposeInternalOnes() {
        assertThat(PRODUCT.stream()
                        .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC)
                                && !type.getName().matches(".*\\.(internal|templates|bench)\\..*"))
                        .filter(type -> type.getCodeUnits().stream()
                                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                                .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                                .anyMatch(named -> named.getPackageName().endsWith(".internal")))
                        .map(ArchitectureTest::file)
                        .map(name -> name.substring(name.lastIndexOf('.') + 1))
                        .distinct())
                .isSubsetOf(
                        "Comparison ComparisonReport Crowd Monitors Profile Result Run RunInfo RunOptions RunReport Sweep Target Users"
                                .split(" "));
    }

    @Test
    void onlyTheReadersOfFilesMakeFindingsOfSentences() {
        assertThat(uses(
                        type -> !type.getPackageName().contains(".format.")
                                && !file(type).endsWith(".ResultFile"),
                        JavaClass.Predicates.type(SavedFindings.class)))
                .isEmpty();
        assertThat(uses(type -> true, JavaClass.Predicates.type(LikeWarnings.class)))
                .isNotEmpty()
                .noneMatch(use -> use.contains("ofSaved"));
    }

    @Test
    void noWorkIsLeftInAFolderThatToolsSkip() {
        assertThat(uses(type -> true, JavaClass.Predicates.resideInAPackage("dvdstore.driver.target")))
                .isEmpty();
    }

    private static Stream<String> uses(Predicate<JavaClass> from, Predicate<JavaClass> to) {
        return PRODUCT.stream()
                .filter(from)
                .filter(type -> !isForwarder(type))
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> to.test(use.getTargetClass()))
                .filter(use -> use.getOriginClass().getMethods().stream()
                        .filter(method -> method.isAnnotatedWith(Deprecated.class))
                        .noneMatch(method -> use.getDescription().startsWith(method.getDescription())))
                .map(Dependency::getDescription);
    }

    private static boolean isForwarder(JavaClass type) {
        return type.isAnnotatedWith(Deprecated.class)
                || type.getEnclosingClass()
                        .filter(ArchitectureTest::isForwarder)
                        .isPresent();
    }

    @Test
    void studiesPrintNothing() {
        noClasses()
                .that()
                .resideInAPackage("dvdstore.study..")
                .should(GeneralCodingRules.ACCESS_STANDARD_STREAMS)
                .check(PRODUCT);
    }

    /** Gatling promises only its Java API. An upgrade can move any other class, and this names the one that it did. */
    @Test
    void theArchitecturePageListsEveryPrivateClassOfGatlingThatIsUsed() throws IOException {
        Set<String> listed = Pattern.compile("`(io\\.gatling[\\w.]+)`")
                .matcher(Files.readString(Ds.PROJECT.resolve("docs/architecture.md")))
                .results()
                .map(name -> name.group(1))
                .collect(Collectors.toSet());
        for (String name : listed) {
            assertThat(ArchitectureTest.class.getResource("/" + name.replace('.', '/') + ".class"))
                    .as("This Gatling has no %s; adapt dvdstore.driver.gatling", name)
                    .isNotNull();
        }
        assertThat(PRODUCT.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .map(use -> use.getTargetClass().getName().replaceFirst("\\$.*", ""))
                        .filter(name -> name.startsWith("io.gatling") && !name.startsWith("io.gatling.javaapi"))
                        .distinct()
                        .sorted())
                .as("the page also lists those that only a lambda or a chained call uses")
                .isNotEmpty()
                .isSubsetOf(listed);
    }
}
