package io.brooklet.cli.client.script;

import static java.util.Objects.requireNonNull;

import io.brooklet.cli.client.AdminRequests;
import io.brooklet.cli.client.ClusterConnection;
import io.brooklet.cli.text.StandardStreams;
import io.brooklet.wire.Printable;
import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.DescribeClusterOptions;
import org.apache.kafka.common.Node;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The replacement for {@code kafka-cluster.sh}. */
@Command(
        name = "kafka-cluster",
        description =
                "Prints the cluster's id, brokers or API versions, or unregisters a node, as Kafka's script does.")
public final class ClusterScript extends KafkaScript {
    private static final int COLUMN_WIDTH = 10;

    @Parameters(paramLabel = "ACTION", description = "cluster-id, list-endpoints, api-versions or unregister.")
    String action = "";

    @Option(names = "--include-fenced-brokers")
    boolean includeFenced;

    @Option(
            names = {"--id", "-i"},
            description = "The node to unregister.")
    @Nullable
    Integer unregisteredId;

    @Mixin
    ControllerOption controller = new ControllerOption();

    public ClusterScript(StandardStreams streams) {
        super(streams);
    }

    @Option(names = "-b", paramLabel = "HOST:PORT", description = "The same as --bootstrap-server.")
    void setBootstrapServer(String address) {
        bootstrapServer = address;
    }

    @Option(
            names = {"-c", "--config"},
            paramLabel = "FILE",
            description = "The same as --command-config.")
    void setFile(Path path) {
        file = path;
    }

    @Override
    void run() {
        controller.refuse();
        require(
                action.matches("cluster-id|list-endpoints|api-versions|unregister"),
                "There is no action " + Printable.of(action)
                        + ": use cluster-id, list-endpoints, api-versions or unregister.");
        require(action.equals("unregister") == (unregisteredId != null), "unregister and --id go together.");
        require(
                !includeFenced || action.equals("list-endpoints"),
                "--include-fenced-brokers goes only with list-endpoints.");
        try (ClusterConnection connection = connect(settings())) {
            var requests = new AdminRequests(connection);
            var options = new DescribeClusterOptions().includeFencedBrokers(includeFenced);
            switch (action) {
                case "cluster-id" ->
                    print("Cluster ID: "
                            + requests.await(admin -> admin.describeCluster().clusterId()));
                case "list-endpoints" ->
                    printEndpoints(requests.await(
                            admin -> admin.describeCluster(options).nodes()));
                case "unregister" -> {
                    requests.await(admin -> admin.unregisterBroker(requireNonNull(unregisteredId))
                            .all());
                    print("Broker " + unregisteredId + " is no longer registered.");
                }
                default -> ApiVersionsScript.linesOf(connection).forEach(this::print);
            }
        }
    }

    private void printEndpoints(Collection<Node> brokers) {
        String row = "%-10s %-" + widthOf(brokers.stream().map(Node::host)) + "s %-10s %-"
                + widthOf(brokers.stream().filter(Node::hasRack).map(Node::rack)) + "s %-10s %-15s";
        print(String.format(row, "ID", "HOST", "PORT", "RACK", "STATE", "ENDPOINT_TYPE"));
        for (Node node : brokers) {
            print(String.format(
                    row,
                    node.id(),
                    node.host(),
                    node.port(),
                    node.rack(),
                    node.isFenced() ? "fenced" : "unfenced",
                    "broker"));
        }
    }

    private static int widthOf(Stream<String> cells) {
        return cells.mapToInt(String::length).filter(length -> length > 0).max().orElse(COLUMN_WIDTH);
    }
}
