package io.brooklet.compat.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.ClusterProcess;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.NewTopic;

/**
 * Three nodes that clients reach only through proxies, and that reach each other only through cables. They take checkpoints so
 * often that a node which has been away must usually copy segments.
 */
final class ProxiedCluster implements AutoCloseable {
    static final int NODES = 3;
    static final int ELECTION_TIMEOUT_MS = 600;

    private final Map<Integer, Proxy> proxies = new TreeMap<>();
    private final Map<List<Integer>, PeerProxy> peerProxies = new HashMap<>();
    final ClusterProcess processes;

    ProxiedCluster() throws Exception {
        List<ClusterProcess.Seat> seats = ClusterProcess.seats(NODES);
        for (ClusterProcess.Seat seat : seats) {
            proxies.put(seat.id(), new Proxy(seat.port()));
            for (ClusterProcess.Seat caller : seats) {
                if (!caller.equals(seat)) {
                    peerProxies.put(List.of(caller.id(), seat.id()), new PeerProxy(seat.voterPort()));
                }
            }
        }
        processes = ClusterProcess.prepare(BrookletLauncher.jar(), seats, seat -> {
            Map<String, String> settings = ProxiedBroker.settings(seat.port(), proxies.get(seat.id()));
            settings.put("controller.quorum.voters", votersFor(seat, seats));
            settings.put("controller.quorum.election.timeout.ms", Integer.toString(ELECTION_TIMEOUT_MS));
            settings.put("log.flush.offset.checkpoint.interval.ms", "500");
            settings.put("transaction.state.log.num.partitions", Integer.toString(NODES));
            return settings;
        });
    }

    WorkloadClients newSite() {
        String addresses = proxies.values().stream().map(Proxy::address).collect(Collectors.joining(","));
        try (var clients = new Clients(addresses)) {
            return WorkloadClients.create(
                    addresses,
                    (name, partitions, settings) -> clients.admin()
                            .createTopics(List.of(new NewTopic(name, partitions, (short) NODES).configs(settings)))
                            .all()
                            .toCompletionStage()
                            .toCompletableFuture()
                            .join());
        }
    }

    void use(Network network) {
        proxies.values().forEach(proxy -> proxy.use(network, Tampering.NONE));
    }

    /** Cuts the cables that pass the test, which is given the caller and the called, and mends the others. */
    void cut(BiPredicate<Integer, Integer> chosen) {
        peerProxies.forEach((ends, peerProxy) -> peerProxy.setCut(chosen.test(ends.get(0), ends.get(1))));
    }

    void assertNothingBroke() throws IOException {
        assertThat(proxies.values())
                .flatMap(Proxy::failures)
                .as("failures in the proxies")
                .isEmpty();
        assertThat(processes.output().lines())
                .isNotEmpty()
                .noneMatch(
                        line -> line.matches(
                                ".*(LEAK:|This is a bug in Brooklet|has stopped following|has left|Replaced this node's copy).*"));
    }

    private String votersFor(ClusterProcess.Seat own, List<ClusterProcess.Seat> seats) {
        return seats.stream()
                .map(seat -> seat.equals(own)
                        ? seat
                        : new ClusterProcess.Seat(
                                seat.id(),
                                0,
                                peerProxies.get(List.of(own.id(), seat.id())).port()))
                .map(ClusterProcess.Seat::asVoter)
                .collect(Collectors.joining(","));
    }

    @Override
    public void close() throws IOException {
        processes.close();
        for (Proxy proxy : proxies.values()) {
            proxy.close();
        }
        for (PeerProxy peerProxy : peerProxies.values()) {
            peerProxy.close();
        }
    }
}
