package io.brooklet.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** What the command does with a single broker. {@code GrowingClusterIT} runs it against a cluster. */
class ClusterCommandTest extends ClientCase {
    @Test
    void aSingleBrokerIsListedAndIsEvenButCannotBeEmptied() {
        run("topics create orders --partitions 3").ok();

        assertThat(run("cluster").rows())
                .containsExactly("NODE RACK STATE CORDONED REPLICAS PREFERRED-LEADERS", "1 - up false 6 6");
        assertThat(run("cluster rebalance --json").ok().strip())
                .isEqualTo("{\"dryRun\":false,\"bytesToCopy\":0,\"moves\":[]}");
        run("cluster rebalance --replication-factor 2").failsWith(1, "Too few nodes");
        run("cluster rebalance --replication-factor 0").failsWith(2, "at least 1");
        run("cluster drain 1").failsWith(1, "No node would be left");
        run("cluster drain 2").failsWith(5, "There is no node 2");
        run("cluster cordon 1").failsWith(1, "single broker");
        run("cluster remove 1").failsWith(1, "is a voter");
    }
}
