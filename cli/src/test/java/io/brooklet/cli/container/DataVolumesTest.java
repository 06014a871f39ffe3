package io.brooklet.cli.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataVolumesTest {

    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({
        "nothing, var/lib/kafka/data",
        "bitnami, bitnami/kafka/data",
        "bitnami/kafka, bitnami/kafka/data",
        "tmp/kraft-combined-logs, tmp/kraft-combined-logs"
    })
    void aNewBrokerKeepsItsDataOnTheUsersVolume(String mounted, String folder) {
        assertThat(new DataVolumes(root, root.resolve(mounted)::equals).choose())
                .isEqualTo(root.resolve(folder));
    }

    @Test
    void kafkasDataIsFoundUntilThereIsAnImportedCopy() throws IOException {
        var places = new DataVolumes(root, root.resolve("bitnami")::equals);
        Path kafkaTopic = Files.createDirectories(root.resolve("tmp/kafka-logs"));
        Files.createFile(kafkaTopic.resolve("meta.properties"));
        assertThat(places.choose()).isEqualTo(kafkaTopic);

        Path copy = Files.createDirectories(root.resolve("var/lib/kafka/data"));
        Files.createFile(copy.resolve("brooklet.meta"));
        assertThat(places.choose()).isEqualTo(copy);
    }
}
