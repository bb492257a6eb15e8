package dvdstore.system;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dvdstore");

    @Test
    void modulesDependOnlyAlongTheirArrows() {
        Architectures.LayeredArchitecture modules =
                Architectures.layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module : List.of("cli", "loader", "web", "driver", "report", "store")) {
            modules = modules.layer(module).definedBy("dvdstore." + module + "..");
        }
        modules.whereLayer("loader")
                .mayOnlyAccessLayers("store")
                .whereLayer("web")
                .mayOnlyAccessLayers("store")
                .whereLayer("driver")
                .mayOnlyAccessLayers("store", "report")
                .whereLayer("report")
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
}
