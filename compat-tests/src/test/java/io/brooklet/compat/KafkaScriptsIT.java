package io.brooklet.compat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Brokers;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.harness.BrokerKind;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.ClassPath;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.ToolRun;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stand-ins print what Kafka's own scripts print, apart from spaces at the ends of lines. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("full")
class KafkaScriptsIT {
    private static final Map<String, String> TOOLS = Map.of(
            "kafka-topics",
            "TopicCommand",
            "kafka-console-consumer",
            "consumer.ConsoleConsumer",
            "kafka-consumer-groups",
            "consumer.group.ConsumerGroupCommand",
            "kafka-broker-api-versions",
            "BrokerApiVersionsCommand");

    private BrokerProcess broker;
    private Clients clients;

    @BeforeAll
    void startABrokerWithALiveGroup() throws Exception {
        broker = Brokers.start(BrokerKind.BROOKLET, FreePorts.next(), Map.of());
        clients = new Clients(broker.address());
        clients.admin()
                .createTopics(List.of(new NewTopic("orders", 2, (short) 1)
                        .configs(Map.of("retention.ms", "-1", "cleanup.policy", "delete"))))
                .all()
                .get();
        var record = new ProducerRecord<>("orders", 0, "ada", "tea");
        record.headers().add("first", "1".getBytes(UTF_8)).add("second", null);
        var producer = clients.producer(Map.of());
        producer.send(record);
        producer.send(new ProducerRecord<>("orders", 0, null, null)).get();
        var member = clients.consumer(Map.of("group.id", "billing"));
        member.subscribe(List.of("orders"));
        Clients.read(member, 2);
        member.commitSync();
    }

    @AfterAll
    void stopIt() {
        clients.close();
        broker.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kafka-topics --list",
                "kafka-topics --describe --topic orders",
                "kafka-console-consumer --topic orders --partition 0 --offset 0 --max-messages 2 --formatter-property print.key=true"
                        + " --formatter-property print.timestamp=true --formatter-property print.offset=true"
                        + " --formatter-property print.partition=true --formatter-property print.headers=true",
                "kafka-consumer-groups --describe --group billing",
                "kafka-consumer-groups --describe --group billing --members",
                "kafka-consumer-groups --describe --group billing --state",
                "kafka-consumer-groups --reset-offsets --group other --topic orders --to-latest --dry-run",
                "kafka-broker-api-versions"
            })
    void bothPrintTheSame(String command) throws Exception {
        List<String> words = List.of((command + " --bootstrap-server " + broker.address()).split(" "));

        ToolRun kafkas = ClassPath.KAFKA.run(
                "org.apache.kafka.tools." + TOOLS.get(words.get(0)),
                words.stream().skip(1).toArray(String[]::new));
        ToolRun ours = ToolRun.of(Stream.concat(BrookletLauncher.jar().program().stream(), words.stream())
                .toList());

        assertThat(linesOf(ours)).hasSizeGreaterThan(1).isEqualTo(linesOf(kafkas));
    }

    private static List<String> linesOf(ToolRun run) {
        return run.outputOrThrow().lines().map(String::stripTrailing).toList();
    }
}
