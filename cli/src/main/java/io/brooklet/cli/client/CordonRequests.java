package io.brooklet.cli.client;

import io.brooklet.broker.settings.Cordon;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.ApiVersions;
import org.apache.kafka.clients.ClientUtils;
import org.apache.kafka.clients.DefaultHostResolver;
import org.apache.kafka.clients.ManualMetadataUpdater;
import org.apache.kafka.clients.NetworkClient;
import org.apache.kafka.clients.NetworkClientUtils;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.message.DescribeConfigsRequestData;
import org.apache.kafka.common.metrics.Metrics;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.requests.AbstractRequest;
import org.apache.kafka.common.requests.AbstractResponse;
import org.apache.kafka.common.requests.ApiError;
import org.apache.kafka.common.requests.DescribeConfigsRequest;
import org.apache.kafka.common.requests.DescribeConfigsResponse;
import org.apache.kafka.common.requests.IncrementalAlterConfigsRequest;
import org.apache.kafka.common.requests.IncrementalAlterConfigsResponse;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.LogContext;

/**
 * Reads and sets a node's {@code cordoned.log.dirs} through any node. The admin client would ask only the node itself, which may
 * be down, so this uses internal classes of kafka-clients. The launcher pins its version.
 */
public record CordonRequests(ClusterConnection connection) {
    public boolean isCordoned(Node via, int id) {
        var resource = new DescribeConfigsRequestData.DescribeConfigsResource()
                .setResourceType(ConfigResource.Type.BROKER.id())
                .setResourceName(Integer.toString(id))
                .setConfigurationKeys(List.of(Cordon.KEY));
        var request =
                new DescribeConfigsRequest.Builder(new DescribeConfigsRequestData().setResources(List.of(resource)));
        var result =
                ((DescribeConfigsResponse) call(via, request)).data().results().get(0);
        // Only a cluster's node answers for another, and only a cluster has cordons.
        if (result.errorCode() != Errors.INVALID_REQUEST.code()) {
            throwIfFailed(new ApiError(result.errorCode(), result.errorMessage()));
        }
        return result.configs().stream()
                .anyMatch(entry -> Cordon.WHOLE_NODE.equals(entry.value())
                        && entry.configSource() == DescribeConfigsResponse.ConfigSource.DYNAMIC_BROKER_CONFIG.id());
    }

    public void set(Node via, int id, boolean isCordoned) {
        var resource = new ConfigResource(ConfigResource.Type.BROKER, Integer.toString(id));
        var edit = new AlterConfigOp(
                new ConfigEntry(Cordon.KEY, Cordon.WHOLE_NODE),
                isCordoned ? AlterConfigOp.OpType.SET : AlterConfigOp.OpType.DELETE);
        var request = new IncrementalAlterConfigsRequest.Builder(Map.of(resource, List.of(edit)), false);
        ((IncrementalAlterConfigsResponse) call(via, request))
                .data()
                .responses()
                .forEach(result -> throwIfFailed(new ApiError(result.errorCode(), result.errorMessage())));
    }

    private static void throwIfFailed(ApiError error) {
        if (error.isFailure()) {
            throw error.exception();
        }
    }

    private AbstractResponse call(Node node, AbstractRequest.Builder<?> request) {
        int timeoutMs =
                (int) Math.min(Integer.MAX_VALUE, connection.apiTimeout().toMillis());
        try (var metrics = new Metrics();
                NetworkClient client = ClientUtils.createNetworkClient(
                        connection.adminConfig(),
                        List.of(node.host() + ":" + node.port()),
                        connection.setting("client.id"),
                        metrics,
                        "cordon",
                        new LogContext(),
                        new ApiVersions(),
                        Time.SYSTEM,
                        /* maxInFlightRequestsPerConnection= */ 1,
                        timeoutMs,
                        /* metadata= */ null,
                        new ManualMetadataUpdater(List.of(node)),
                        new DefaultHostResolver(),
                        /* throttleTimeSensor= */ null,
                        /* clientTelemetrySender= */ null)) {
            if (!NetworkClientUtils.awaitReady(client, node, Time.SYSTEM, timeoutMs)) {
                throw new IOException("it did not answer in time");
            }
            return NetworkClientUtils.sendAndReceive(
                            client,
                            client.newClientRequest(node.idString(), request, Time.SYSTEM.milliseconds(), true),
                            Time.SYSTEM)
                    .responseBody();
        } catch (IOException e) {
            throw new ClientFailure(
                    ClientFailure.Kind.UNREACHABLE,
                    "Node " + node.id() + " cannot be reached (" + ClientFailure.reasonOf(e)
                            + "): check that it is running.");
        }
    }
}
