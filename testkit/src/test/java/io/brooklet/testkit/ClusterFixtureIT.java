package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClusterFixtureIT extends ClusterCase {
    @Test
    void whatCannotWorkIsRefusedAndChangesNothing() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder().startCluster(1))
                .withMessageContaining("2 to 7");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder().setting("node.id", 5).startCluster(3))
                .withMessageContaining("node.id");
        start(builder());
        assertThatIllegalArgumentException().isThrownBy(() -> cluster.crash(4)).withMessageContaining("[1, 2, 3]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> cluster.leaderOf("orders", 3))
                .withMessageContaining("orders-3");

        cluster.nodeIds().forEach(cluster::crash);

        assertThatIllegalStateException().isThrownBy(() -> cluster.crash(1)).withMessageContaining("not running");
        assertThatIllegalStateException().isThrownBy(() -> cluster.restart(1)).withMessageContaining("majority");
        cluster.restart(1, 2);
        assertThat(sendTo(producer(), ORDERS, null, "back")).isZero();
    }

    @Test
    void aWaitingFetchEndsWhenItsNodeLosesTheLead() {
        start(builder());
        var consumer = consumer("fetch.max.wait.ms=300000", "request.timeout.ms=400000");
        consumer.assign(List.of(ORDERS));
        sendTo(producer(), ORDERS, null, "tea");
        poll(consumer::poll, 1); // It sends the next Fetch before it returns the record.

        cluster.isolate(cluster.leaderOf("orders", 0));
        cluster.awaitInSync();
        sendTo(producer(), ORDERS, null, "cake");

        assertThat(poll(consumer::poll, 1)).containsExactly("cake");
    }

    @Test
    void clientsLogInOverTlsAndNothingIsLeftAfterTheClose() {
        start(builder().tls().sasl("alice", "secret"));
        sendTo(producer(), ORDERS, null, "secured");
        Path data = cluster.dataDir(2);

        cluster.close();

        assertThat(data).doesNotExist();
        eventually()
                .untilAsserted(() -> assertThat(Thread.getAllStackTraces().keySet())
                        .map(Thread::getName)
                        .noneMatch(name -> name.startsWith("brooklet-")
                                || name.contains("@group-")
                                || name.contains("JvmPauseMonitor")));
    }
}
