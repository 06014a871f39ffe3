package io.brooklet.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Four nodes' directories in data format 1. Each partition of {@code orders} got a record, and node 4 was stopped. Then each
 * got another, a group committed, one transaction was committed and one left open, and the other nodes were killed.
 */
@Tag("full")
class ClusterUpgradeIT extends ClusterCase {
    @Test
    void aClusterFromFormat1OpensWholeAndCanThenGrowAndMovePartitions(@TempDir Path folder) throws Exception {
        unzip("cluster-format-1.zip", folder);

        cluster = closedLater(builder()
                .setting("offsets.retention.minutes", Integer.MAX_VALUE)
                .dataDir(folder)
                .startCluster(4));
        producer("transactional.id=checkout").initTransactions();

        assertThat(IntStream.range(0, 4).mapToObj(index -> cluster.replicasOf("orders", index)))
                .containsExactly(List.of(2, 3, 4, 1), List.of(3, 4, 1, 2), List.of(4, 1, 2, 3), List.of(1, 2, 3, 4));
        assertWhole();

        cluster.reassign("orders", 0, List.of(cluster.addNode(), 4, 1));
        cluster.restart(1, 2, 3, 4, 5);

        assertWhole();
        assertThat(sendTo(producer(), ORDERS, null, "next")).isEqualTo(6);
    }

    private void assertWhole() {
        eventually()
                .untilAsserted(() -> assertThat(committed(ORDERS)).containsExactly("first 0", "second 0", "committed"));
        for (int index = 1; index < 4; index++) {
            assertThat(committed(new TopicPartition("orders", index)))
                    .containsExactly("first " + index, "second " + index);
        }
        assertThat(consumer("group.id=billing")
                        .committed(Set.of(ORDERS))
                        .get(ORDERS)
                        .offset())
                .isEqualTo(2);
    }

    private void unzip(String resource, Path folder) throws IOException {
        try (var zip = new ZipInputStream(getClass().getResourceAsStream(resource))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.isDirectory()) {
                    Files.createDirectories(folder.resolve(entry.getName()));
                } else {
                    Files.copy(zip, folder.resolve(entry.getName()));
                }
            }
        }
    }
}
