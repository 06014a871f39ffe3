package io.brooklet.compat.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;

/** Apache Kafka as a KRaft node, alone unless the settings list voters, with no initial rebalance delay and one partition per internal topic. */
public record KafkaLauncher(ClassPath classPath, List<String> jvmOptions) implements Launcher {
    private static final String VOTERS = "controller.quorum.voters";
    private static final Map<String, String> ONE_NODE = Map.of(
            "process.roles", "broker,controller",
            "node.id", "1",
            "controller.listener.names", "CONTROLLER",
            "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT",
            "group.initial.rebalance.delay.ms", "0",
            "transaction.state.log.min.isr", "1",
            "share.coordinator.state.topic.min.isr", "1");

    /** Quick to start, and it logs what goes wrong. */
    public static KafkaLauncher forTests() throws IOException, InterruptedException {
        KafkaClassArchive.makeIfMissing();
        return forTests(ClassPath.KAFKA);
    }

    /** The same for another release of Kafka. */
    public static KafkaLauncher forTests(ClassPath release) {
        return new KafkaLauncher(release, release.quickStartOptions()).with("-Xmx1g");
    }

    /** A 1 GB heap and G1, as Kafka is usually run, and no log output. */
    public static KafkaLauncher forBenchmarks() {
        return new KafkaLauncher(
                ClassPath.KAFKA,
                List.of("-Xms1g", "-Xmx1g", "-XX:+UseG1GC", "-Dorg.slf4j.simpleLogger.defaultLogLevel=off"));
    }

    public KafkaLauncher with(String jvmOption) {
        return new KafkaLauncher(
                classPath,
                Stream.concat(jvmOptions.stream(), Stream.of(jvmOption)).toList());
    }

    @Override
    public ProcessBuilder prepare(Path settingsFile, Path dataFolder, int port, Map<String, String> settings)
            throws IOException, InterruptedException {
        Map<String, String> all = new HashMap<>(ONE_NODE);
        List<String> voters = List.of(settings.getOrDefault(
                        VOTERS,
                        settings.getOrDefault("node.id", "1") + "@" + BrokerProcess.HOST + ":" + FreePorts.next())
                .split(",", -1));
        for (String topic : List.of("offsets.topic", "transaction.state.log", "share.coordinator.state.topic")) {
            all.put(topic + ".num.partitions", "1");
            all.put(topic + ".replication.factor", Integer.toString(voters.size()));
        }
        all.put("log.dirs", dataFolder.toString());
        all.put("listeners", "PLAINTEXT://" + BrokerProcess.HOST + ":" + port);
        all.putAll(settings);

        String own = all.get("node.id") + "@";
        String controller = voters.stream()
                .filter(voter -> voter.startsWith(own))
                .findFirst()
                .orElseThrow()
                .substring(own.length());
        all.put(VOTERS, String.join(",", voters));
        all.merge("listeners", ",CONTROLLER://" + controller, String::concat);
        all.merge("listener.security.protocol.map", ",CONTROLLER:PLAINTEXT", String::concat);
        SettingsFile.write(settingsFile, all);

        classPath
                .run(
                        "kafka.tools.StorageTool",
                        "format",
                        "--cluster-id=" + new Uuid(1L << 56, Integer.toUnsignedLong(voters.hashCode())),
                        "--config",
                        settingsFile.toString())
                .outputOrThrow();
        return new ProcessBuilder(classPath.command(jvmOptions, "kafka.Kafka", List.of(settingsFile.toString())));
    }
}
