package io.brooklet.testkit.testcontainers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.containers.Network;

@Timeout(120)
class BrookletContainerTest {
    private static final String IMAGE = "brooklet";

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theCommandHandsTheAddressesToTheEntryPointOnceTheyArrive(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("addresses");
        Process shell = new ProcessBuilder(
                        "sh", "-c", BrookletContainer.command(file.toString(), "printenv KAFKA_ADVERTISED_LISTENERS"))
                .start();
        try {
            Files.writeString(
                    file, BrookletContainer.addresses(BrookletContainer.address("::1", 32_768), "172.17.0.2:9093"));

            assertThat(shell.getInputStream()).hasContent("HOST://[::1]:32768,NETWORK://172.17.0.2:9093\n");
        } finally {
            shell.destroy();
        }
    }

    @Test
    @Tag("full")
    void anotherContainerWritesThroughAnAliasAndTheHostIsGivenItsMappedPort() throws Exception {
        assumeTrue(DockerClientFactory.instance().isDockerAvailable(), "No container engine runs here.");
        assumeTrue(
                !DockerClientFactory.lazyClient()
                        .listImagesCmd()
                        .withReferenceFilter(IMAGE)
                        .exec()
                        .isEmpty(),
                "The image is not built: docker build --tag brooklet .");
        try (Network network = Network.newNetwork();
                var kafka = new BrookletContainer(IMAGE).withNetwork(network).withNetworkAliases("kafka");
                var other = new BrookletContainer(IMAGE).withNetwork(network)) {
            kafka.start();
            other.start();

            var run = other.execInContainer(
                    "sh",
                    "-c",
                    "echo tea | brooklet produce orders -b kafka:9093 && brooklet consume orders -e -b "
                            + kafka.getNetworkBootstrapServers());

            assertThat(run.getStdout()).isEqualTo("tea\n");
            assertThat(kafka.getLogs()).contains("bootstrap  " + kafka.getBootstrapServers());
        }
    }
}
