package io.brooklet.compat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.message.DescribeClusterRequestData;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class ListenersIT extends OwnBrokerScenario {
    private static final String IPV6_LOOPBACK = "::1";

    private final int forwardedPort = FreePorts.next();
    private final int advertisedPort = FreePorts.next();
    private final int ipv6Port = FreePorts.next();
    private final boolean hasIpv6 = FreePorts.canBind(IPV6_LOOPBACK, ipv6Port);

    @Override
    Map<String, String> settings(int port) {
        String plain = "PLAINTEXT://" + BrokerProcess.HOST + ":" + port;
        String ipv6 = hasIpv6 ? ",SIX://[" + IPV6_LOOPBACK + "]:" + ipv6Port : "";
        return Map.of(
                "listeners", plain + ",FORWARDED://" + BrokerProcess.HOST + ":" + forwardedPort + ipv6,
                "advertised.listeners", plain + ",FORWARDED://localhost:" + advertisedPort + ipv6,
                "listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,FORWARDED:PLAINTEXT,SIX:PLAINTEXT");
    }

    @Test
    void eachListenerAdvertisesItsOwnAddress() {
        assertAdvertises(wire, BrokerProcess.HOST, broker.port());
        try (var forwarded = new WireClient(BrokerProcess.HOST, forwardedPort)) {
            assertAdvertises(forwarded, "localhost", advertisedPort);
        }
    }

    @Test
    void whatIsWrittenOverIpv6IsReadOverIpv4() throws Exception {
        assumeTrue(hasIpv6, "This machine has no IPv6 loopback address.");
        var partition = newPartition();
        try (var six = new WireClient(IPV6_LOOPBACK, ipv6Port)) {
            assertAdvertises(six, IPV6_LOOPBACK, ipv6Port);
        }

        clients.producer(Map.of("bootstrap.servers", "[" + IPV6_LOOPBACK + "]:" + ipv6Port))
                .send(new ProducerRecord<>(partition.topic().name(), "six"))
                .get();

        assertThat(partition.values()).containsExactly("six");
    }

    private static void assertAdvertises(WireClient connection, String host, int port) {
        var expected = tuple(host, port);
        assertThat(connection
                        .call(RawTopics.metadataRequest(), 13, MetadataResponseData.class)
                        .brokers())
                .extracting(b -> b.host(), b -> b.port())
                .containsExactly(expected);
        assertThat(connection
                        .call(new DescribeClusterRequestData(), 2, DescribeClusterResponseData.class)
                        .brokers())
                .extracting(b -> b.host(), b -> b.port())
                .containsExactly(expected);
        assertThat(connection
                        .call(
                                new FindCoordinatorRequestData().setCoordinatorKeys(List.of("group")),
                                6,
                                FindCoordinatorResponseData.class)
                        .coordinators())
                .extracting(c -> c.host(), c -> c.port())
                .containsExactly(expected);
    }
}
