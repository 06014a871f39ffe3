package io.brooklet.compat.harness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Brokers of one kind, each a process and a voter, with the ids 1, 2 and so on. */
public record ClusterProcess(List<BrokerProcess> nodes) implements AutoCloseable {
    /** A node's id, its port for clients, and its port for the other nodes. */
    public record Seat(int id, int port, int voterPort) {
        public String asVoter() {
            return id + "@" + BrokerProcess.HOST + ":" + voterPort;
        }
    }

    public static List<Seat> seats(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(id -> new Seat(id, FreePorts.next(), FreePorts.next()))
                .toList();
    }

    /** Nodes that are ready for {@link #start()}. {@code settings} overrides those that make each a voter. */
    public static ClusterProcess prepare(
            Launcher launcher, List<Seat> seats, Function<Seat, Map<String, String>> settings)
            throws IOException, InterruptedException {
        var cluster = new ClusterProcess(new ArrayList<>());
        try {
            for (Seat seat : seats) {
                var all = new HashMap<String, String>();
                all.put("node.id", Integer.toString(seat.id));
                all.put(
                        "controller.quorum.voters",
                        seats.stream().map(Seat::asVoter).collect(Collectors.joining(",")));
                all.put("listeners", "PLAINTEXT://" + BrokerProcess.HOST + ":" + seat.port);
                all.putAll(settings.apply(seat));
                cluster.nodes.add(BrokerProcess.prepare(launcher, seat.port, all));
            }
            return cluster;
        } catch (IOException | InterruptedException | RuntimeException e) {
            cluster.close();
            throw e;
        }
    }

    /** Starts the nodes that are not running, and returns once all answer. */
    public void start() throws IOException, InterruptedException {
        List<BrokerProcess> stopped =
                nodes.stream().filter(node -> !node.isRunning()).toList();
        for (BrokerProcess node : stopped) {
            node.launch();
        }
        for (BrokerProcess node : stopped) {
            node.awaitServing();
        }
    }

    public BrokerProcess node(int id) {
        return nodes.get(id - 1);
    }

    /** The value for {@code bootstrap.servers}. */
    public String addresses() {
        return nodes.stream().map(BrokerProcess::address).collect(Collectors.joining(","));
    }

    /** What every node has written, one after another. */
    public String output() throws IOException {
        var all = new StringBuilder();
        for (BrokerProcess node : nodes) {
            all.append(node.ownOutput());
        }
        return all.toString();
    }

    @Override
    public void close() {
        nodes.forEach(BrokerProcess::closeAlone);
    }
}
