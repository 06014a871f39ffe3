package io.brooklet.testkit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A node some of whose files are lost or damaged. */
@Tag("full")
class MendingIT extends ClusterCase {
    @Test
    void aPartitionsFolderThatWasDeletedIsCopiedBackBeforeTheNodeServes() throws Exception {
        start(builder());
        sendTo(producer(), ORDERS, null, "first");
        int leader = cluster.leaderOf("orders", 0);
        cluster.restart(leader);
        lose(leader, "orders-0");

        cluster.restart(leader);
        cluster.moveLeader("orders", 0, leader);

        assertThat(sendTo(producer(), ORDERS, null, "second")).isEqualTo(1);
        assertThat(committed(ORDERS)).containsExactly("first", "second");
    }

    @Test
    void aLeaderThatFindsDamageInASegmentIsReadRightAndGetsASoundCopy() throws Exception {
        start(builder());
        var producer = producer();
        sendTo(producer, ORDERS, null, "first");
        sendTo(producer, ORDERS, null, "second");
        int leader = cluster.leaderOf("orders", 0);
        Path segment = cluster.dataDir(leader).resolve("orders-0/00000000000000000000.log");
        byte[] sound = Files.readAllBytes(segment);
        cluster.stop(leader);
        overwrite(segment, new String(sound, ISO_8859_1).indexOf("first"), "worst".getBytes(ISO_8859_1));

        cluster.restart(leader);
        cluster.moveLeader("orders", 0, leader);

        assertThat(committed(ORDERS)).containsExactly("first", "second");
        eventually().untilAsserted(() -> assertThat(segment).hasBinaryContent(sound));
        cluster.moveLeader("orders", 0, leader);
        assertThat(sendTo(producer, ORDERS, null, "third")).isEqualTo(2);
    }

    @Test
    void aRaftEntryThatACrashCutShortIsDropped() throws Exception {
        start(builder());
        sendTo(producer(), ORDERS, null, "first");
        cluster.crash(3);
        try (Stream<Path> files = Files.walk(cluster.dataDir(3).resolve("cluster"))) {
            assertThat(files.filter(MendingIT::isOpenRaftLog)).hasSize(4).allSatisfy(MendingIT::beginAnEntry);
        }

        cluster.restart(3);
        cluster.moveLeader("orders", 0, 3);

        assertThat(sendTo(producer(), ORDERS, null, "second")).isEqualTo(1);
        assertThat(committed(ORDERS)).containsExactly("first", "second");
    }

    @Test
    void aNodeThatMayHaveForgottenWhatItAcknowledgedDoesNotStart() throws Exception {
        start(builder());
        sendTo(producer(), ORDERS, null, "first");
        cluster.restart(2); // A stop moves its marks.
        cluster.crash(3);
        Path raftLog;
        try (Stream<Path> files = Files.walk(cluster.dataDir(3).resolve("cluster/metadata"))) {
            raftLog = files.filter(MendingIT::isOpenRaftLog).findAny().orElseThrow();
        }
        overwrite(raftLog, Files.size(raftLog) / 2, "damage".getBytes(ISO_8859_1));
        lose(2, "cluster/metadata");

        assertThatThrownBy(() -> cluster.restart(3)).hasMessageContaining("empty this node's data directory");
        assertThatThrownBy(() -> cluster.restart(2)).hasMessageContaining("forgotten its votes");
    }

    private static boolean isOpenRaftLog(Path file) {
        return file.getFileName().toString().startsWith("log_inprogress");
    }

    /** Adds a length of 100, part of a body, and the zeros that Ratis writes ahead of its entries. */
    private static void beginAnEntry(Path raftLog) throws IOException {
        overwrite(raftLog, Files.size(raftLog), Arrays.copyOf(new byte[] {100, 8, 1, 16}, 4096));
    }

    private static void overwrite(Path file, long position, byte[] bytes) throws IOException {
        try (FileChannel channel = FileChannel.open(file, WRITE)) {
            channel.write(ByteBuffer.wrap(bytes), position);
        }
    }
}
