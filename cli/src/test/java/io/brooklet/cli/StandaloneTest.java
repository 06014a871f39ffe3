package io.brooklet.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.broker.node.BrokerSpec;
import io.brooklet.broker.settings.QuorumVoters;
import io.brooklet.broker.settings.SettingException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case is tried as a plain start, and with the variables of both kinds of image. In a row, & parts the settings. */
class StandaloneTest {
    private static final String NODE_ONE = "advertised.listeners=PLAINTEXT://kafka-1.invalid:9092"
            + " & listeners=PLAINTEXT://:9092,CONTROLLER://:9093 & controller.listener.names=CONTROLLER";

    private enum Dialect {
        PLAIN("KAFKA_"),
        IMAGE("KAFKA_"),
        BITNAMI("KAFKA_CFG_");

        private final String prefix;

        Dialect(String prefix) {
            this.prefix = prefix;
        }

        StartArguments arguments() {
            return StartArguments.parse(this == PLAIN ? List.of() : List.of("--container"));
        }

        Map<String, String> variables(String settings) {
            var variables = new HashMap<String, String>();
            for (String each : (NODE_ONE + " & " + settings).split(" & ", -1)) {
                String[] parts = each.split("=", 2);
                variables.put(prefix + parts[0].toUpperCase(Locale.ROOT).replace('.', '_'), parts[1]);
            }
            return variables;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        zookeeper.connect=zk.invalid:2181 & broker.id=2 & offsets.topic.replication.factor=3 | remove zookeeper.connect
        zookeeper.connect=zk.invalid:2181 & default.replication.factor=2                     | remove zookeeper.connect
        controller.quorum.bootstrap.servers=kafka-1.invalid:9093,kafka-2.invalid:9093        | remove controller.quorum.bootstrap.servers
        controller.quorum.bootstrap.servers=kafka-0.invalid:9093                             | names another node
        controller.quorum.bootstrap.servers=localhost:19093                                  | names another node
        process.roles=broker & controller.quorum.bootstrap.servers=boss.invalid:9093         | separate controller
        process.roles=broker & controller.quorum.voters=1@boss.invalid:9093                  | remove process.roles and controller.quorum.voters
        node.id=2 & controller.quorum.voters=1@boss.invalid:9093                             | names only node 1
        process.roles=controller                                                             | remove this controller
        """)
    void oneOfSeveralThatCannotFormTheClusterIsRefusedWithTheRemedy(String settings, String message) {
        for (Dialect dialect : Dialect.values()) {
            assertThatThrownBy(() -> dialect.arguments().spec(dialect.variables(settings), warning -> {}))
                    .as(dialect.name())
                    .isInstanceOf(SettingException.class)
                    .hasMessageContainingAll(message, "in controller.quorum.voters");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "zookeeper.connect=zk.invalid:2181",
                "zookeeper.connect=a.invalid:2181,b.invalid:2181 & broker.id=2 & offsets.topic.replication.factor=1",
                "zookeeper.connect=zk.invalid:2181 & broker.id=-1",
                "process.roles=broker,controller & node.id=1 & controller.quorum.voters=1@other-name.invalid:9093",
                "process.roles=controller,broker & controller.quorum.bootstrap.servers=localhost:9093",
                "controller.quorum.bootstrap.servers=KAFKA-1:9093",
                "controller.quorum.bootstrap.servers=other-name.invalid:9093",
                "node.id=3 & default.replication.factor=3"
            })
    void oneThatMayBeAloneStartsAndHasItsBannerSaySo(String settings) {
        for (Dialect dialect : Dialect.values()) {
            StartArguments arguments = dialect.arguments();

            BrokerSpec spec = arguments.spec(dialect.variables(settings), warning -> {});

            assertThat(spec.settings().isCluster()).isFalse();
            assertThat(arguments.mayExpectOtherBrokers()).as(dialect.name()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"num.partitions=2", "node.id=1 & controller.quorum.voters=1@a.invalid:9093,2@b.invalid:9093"})
    void theBannerSaysNothingOfItWithoutSuchSettingsOrInACluster(String settings) {
        StartArguments arguments = Dialect.PLAIN.arguments();

        arguments.spec(Dialect.PLAIN.variables(settings), warning -> {});

        assertThat(arguments.mayExpectOtherBrokers()).isFalse();
    }

    @Test
    void bitnamisInitialControllersFormTheCluster() {
        var variables = Dialect.BITNAMI.variables(
                "node.id=1 & controller.quorum.bootstrap.servers=kafka-0.invalid:9093,kafka-1.invalid:9093");
        variables.put(
                "KAFKA_INITIAL_CONTROLLERS",
                "0@kafka-0.invalid:9093:aaaaaaaaaaaaaaaaaaaa-A,1@kafka-1.invalid:9093:0123456789bbbbbbbbbb_A");

        BrokerSpec spec = Dialect.BITNAMI.arguments().spec(variables, warning -> {});

        assertThat(QuorumVoters.of(spec.settings()).addresses())
                .hasToString("{0=kafka-0.invalid:9093, 1=kafka-1.invalid:9093}");
    }
}
