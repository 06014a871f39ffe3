package io.brooklet.compat;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.core.domain.properties.HasModifiers.Predicates.modifier;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.brooklet.compat.harness.Checkout;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** Holds the arrows between the broker's modules, and the edge of the testkit's public API. */
class ArchitectureIT {
    private static final String TESTKIT = "io.brooklet.testkit";
    private static final String CLIENT_COMMANDS = "io.brooklet.cli.client..";
    private static final JavaClasses BROKER = new ClassFileImporter()
            .importPackages(
                    "io.brooklet.time",
                    "io.brooklet.wire",
                    "io.brooklet.storage",
                    "io.brooklet.coordinator",
                    "io.brooklet.server",
                    "io.brooklet.cli");

    @Test
    void eachModuleUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("time")
                .definedBy("io.brooklet.time..")
                .layer("wire")
                .definedBy("io.brooklet.wire..")
                .layer("storage")
                .definedBy("io.brooklet.storage..")
                .layer("coordinator")
                .definedBy("io.brooklet.coordinator..")
                .layer("server")
                .definedBy("io.brooklet.server..")
                .layer("cli")
                .definedBy("io.brooklet.cli..")
                .whereLayer("time")
                .mayNotAccessAnyLayer()
                .whereLayer("wire")
                .mayNotAccessAnyLayer()
                .whereLayer("storage")
                .mayOnlyAccessLayers("time", "wire")
                .whereLayer("coordinator")
                .mayOnlyAccessLayers("time", "wire")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(BROKER);
    }

    @Test
    void theBrokerHasNoKafkaCode() {
        noClasses()
                .that()
                .resideOutsideOfPackage(CLIENT_COMMANDS)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "kafka..")
                // The training is a process of its own, and a client of the broker that it trains.
                .check(BROKER.that(resideOutsideOfPackage("io.brooklet.cli.training")));
    }

    @Test
    void onlyTheListOfToolsKnowsTheClientCommands() {
        noClasses()
                .that()
                .resideOutsideOfPackage(CLIENT_COMMANDS)
                .and()
                .doNotHaveFullyQualifiedName("io.brooklet.cli.Tools")
                .should()
                .dependOnClassesThat()
                .resideInAPackage(CLIENT_COMMANDS)
                .check(BROKER);
    }

    @Test
    void theClientCommandsOperationsNeitherParseNorPrint() {
        noClasses()
                .that()
                .resideInAPackage("io.brooklet.cli.client")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("picocli..", "io.brooklet.cli.text", "io.brooklet.cli.client.command")
                .check(BROKER);
    }

    @Test
    void onlyTheNetworkPackageKnowsNetty() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.brooklet.server.network")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(BROKER);
    }

    @Test
    void storageAndCoordinatorsTakeTheirTimeAndDiskFromOutside() {
        noClasses()
                .that()
                .resideInAnyPackage("io.brooklet.storage..", "io.brooklet.coordinator..")
                .and()
                .resideOutsideOfPackage("io.brooklet.storage.disk")
                .should()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Files.class, FileChannel.class, Thread.class)
                .check(BROKER);
    }

    @Test
    void thePackagesOfStorageAndTheCoordinatorsHaveNoCycles() {
        slices().matching("io.brooklet.storage.(*)..").should().beFreeOfCycles().check(BROKER);
        slices().matching("io.brooklet.coordinator.(*)..")
                .should()
                .beFreeOfCycles()
                .check(BROKER);
    }

    @Test
    void theTestkitShowsOnlyItsOwnTypesAndTheJdks() throws IOException {
        var shown = new HashSet<JavaClass>();
        for (JavaClass type : testkit().that(modifier(JavaModifier.PUBLIC))) {
            shown.addAll(type.getAllClassesSelfIsAssignableTo());
            type.getMembers().stream()
                    .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                    .forEach(member -> shown.addAll(member.getAllInvolvedRawTypes()));
        }

        assertThat(shown)
                .filteredOn(type -> !type.getBaseComponentType().isPrimitive())
                .extracting(JavaClass::getPackageName)
                .contains(TESTKIT)
                .allMatch(name -> name.equals(TESTKIT) || name.startsWith("java."));
    }

    private static JavaClasses testkit() throws IOException {
        try (var jar =
                new JarFile(Checkout.built(System.getProperty("testkit.jar")).toFile())) {
            return new ClassFileImporter()
                    .withImportOption(location -> location.contains("/" + TESTKIT.replace('.', '/') + "/"))
                    .importJar(jar);
        }
    }
}
