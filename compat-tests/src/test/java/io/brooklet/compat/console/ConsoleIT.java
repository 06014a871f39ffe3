package io.brooklet.compat.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Waiting;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.Checkout;
import io.brooklet.compat.harness.ClusterProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.matrix.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The console in headless Chromium. The tests are in {@code src/test/clients/console}, and leave their screenshots there. */
@Tag("full")
@Timeout(value = 13, unit = TimeUnit.MINUTES)
class ConsoleIT {
    private static final Pattern LINK = Pattern.compile("console +(http\\S+)");

    @Test
    void theBrowserTestsPass(@TempDir Path tier) throws Exception {
        String installer =
                Checkout.root().resolve("compat-tests/src/test/clients/install").toString();
        Programs.run("install console", List.of("bash", installer, "console"), Duration.ofMinutes(5));
        Path tests = Checkout.built("compat-tests/target/clients/console");

        String saslAddress = BrokerProcess.HOST + ":" + FreePorts.next();
        try (BrokerProcess open = start(Map.of(
                        "brooklet.test.controls",
                        "true",
                        "remote.log.storage.system.enable",
                        "true",
                        "brooklet.remote.url",
                        tier.toUri().toString(),
                        "remote.log.manager.task.interval.ms",
                        "100"));
                BrokerProcess guarded = start(
                        Map.of("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer"));
                ClusterProcess cluster = launchCluster(saslAddress);
                var scene = new Scene(open.address(), linkOf(open))) {
            scene.set();
            cluster.node(1).awaitServing();
            Scene.failLogins(saslAddress);
            String report = Programs.run(
                    "console",
                    List.of(
                            "env",
                            "CONSOLE_URL=" + linkOf(open),
                            "LOGIN_LINK=" + linkOf(guarded),
                            "NODE_LINKS=" + linkOf(cluster.node(1)) + " " + linkOf(cluster.node(2)),
                            "BROOKLET_COMMAND="
                                    + String.join("\n", BrookletLauncher.jar().program()),
                            "node",
                            tests.resolve("all.js").toString()),
                    Duration.ofMinutes(8));

            assertThat(report).containsPattern("pass [1-9]").contains("fail 0");
            assertThat(open.output()).doesNotContain("ERROR");
        }
    }

    private static BrokerProcess start(Map<String, String> own) throws Exception {
        var settings = new HashMap<>(own);
        settings.put("brooklet.http.port", "0");
        BrokerProcess broker = BrokerProcess.prepare(BrookletLauncher.jar(), FreePorts.next(), settings);
        broker.start();
        return broker;
    }

    /** Two nodes, the first of which has a SASL listener too. They start while the scene is set. */
    private static ClusterProcess launchCluster(String saslAddress) throws Exception {
        ClusterProcess cluster = ClusterProcess.prepare(BrookletLauncher.jar(), ClusterProcess.seats(2), seat -> {
            var settings =
                    new HashMap<>(Map.of("brooklet.http.port", "0", "controller.quorum.election.timeout.ms", "2000"));
            if (seat.id() == 1) {
                settings.put(
                        "listeners",
                        "PLAINTEXT://" + BrokerProcess.HOST + ":" + seat.port() + ",SASL_PLAINTEXT://" + saslAddress);
                settings.put("sasl.enabled.mechanisms", "PLAIN");
                settings.put(
                        "listener.name.sasl_plaintext.plain.sasl.jaas.config",
                        Scene.PLAIN_MODULE + "user_ada=\"secret\";");
            }
            return settings;
        });
        for (BrokerProcess node : cluster.nodes()) {
            node.launch();
        }
        return cluster;
    }

    private static String linkOf(BrokerProcess broker) throws IOException {
        Waiting.eventually().until(() -> broker.output().contains("  data  "));
        return LINK.matcher(broker.output()).results().findFirst().orElseThrow().group(1);
    }
}
