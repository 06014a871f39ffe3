package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.fixture.Versions;
import io.brooklet.compat.harness.BrokerProcess;
import java.util.List;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.message.DescribeClusterRequestData;
import org.apache.kafka.common.message.DescribeClusterResponseData;
import org.apache.kafka.common.message.DescribeClusterResponseData.DescribeClusterBroker;
import org.apache.kafka.common.message.FindCoordinatorRequestData;
import org.apache.kafka.common.message.FindCoordinatorResponseData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.Errors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterIT extends Scenario {
    @ParameterizedTest
    @Versions(ApiKeys.DESCRIBE_CLUSTER)
    @OneNode
    void describeClusterAgreesWithMetadata(int version) {
        var reply = wire.call(new DescribeClusterRequestData(), version, DescribeClusterResponseData.class);

        assertError(reply.errorCode(), Errors.NONE);
        assertThat(reply.clusterId())
                .isEqualTo(wire.call(RawTopics.metadataRequest(), 13, MetadataResponseData.class)
                        .clusterId());
        assertThat(reply.controllerId()).isEqualTo(1);
        assertThat(reply.clusterAuthorizedOperations()).isEqualTo(Integer.MIN_VALUE);
        assertThat(reply.brokers())
                .containsExactly(new DescribeClusterBroker()
                        .setBrokerId(1)
                        .setHost(BrokerProcess.HOST)
                        .setPort(broker.port()));
    }

    @ParameterizedTest
    @CsvSource({"2, MISMATCHED_ENDPOINT_TYPE", "9, UNSUPPORTED_ENDPOINT_TYPE"})
    void aBrokerDescribesOnlyBrokerEndpoints(byte endpointType, Errors expected) {
        assertError(
                wire.call(
                                new DescribeClusterRequestData().setEndpointType(endpointType),
                                1,
                                DescribeClusterResponseData.class)
                        .errorCode(),
                expected);
    }

    @Test
    @OneNode
    void theAdminClientSeesOneNodeAndMayDoEverything() throws Exception {
        var cluster = clients.admin().describeCluster(new DescribeClusterOptions().includeAuthorizedOperations(true));

        assertThat(cluster.nodes().get()).extracting(Node::id, Node::port).containsExactly(tuple(1, broker.port()));
        assertThat(cluster.controller().get().id()).isEqualTo(1);
        assertThat(Uuid.fromString(cluster.clusterId().get())).isNotEqualTo(Uuid.ZERO_UUID);
        assertThat(cluster.authorizedOperations().get())
                .extracting(Enum::name)
                .contains("CREATE", "ALTER", "DESCRIBE", "DESCRIBE_CONFIGS");
    }

    @ParameterizedTest
    @Versions(ApiKeys.FIND_COORDINATOR)
    void thisBrokerCoordinatesEveryGroup(int version) {
        if (version < 4) {
            var reply =
                    wire.call(new FindCoordinatorRequestData().setKey("a"), version, FindCoordinatorResponseData.class);
            assertError(reply.errorCode(), Errors.NONE);
            assertThat(tuple(reply.nodeId(), reply.host(), reply.port()))
                    .isEqualTo(tuple(1, BrokerProcess.HOST, broker.port()));
        } else {
            var reply = wire.call(
                    new FindCoordinatorRequestData().setCoordinatorKeys(List.of("a", "b")),
                    version,
                    FindCoordinatorResponseData.class);
            assertThat(reply.coordinators()).extracting(c -> c.key()).containsExactly("a", "b");
            assertThat(reply.coordinators())
                    .extracting(c -> Errors.forCode(c.errorCode()), c -> c.nodeId(), c -> c.host(), c -> c.port())
                    .containsOnly(tuple(Errors.NONE, 1, BrokerProcess.HOST, broker.port()));
        }
    }
}
