package io.brooklet.cluster.raft;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.brooklet.broker.replication.LogCommand;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.TopicIdPartition;
import io.brooklet.wire.Uuid;
import io.brooklet.wire.batch.BatchBuilder;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import io.brooklet.wire.compression.Compression;
import java.util.List;
import org.apache.ratis.thirdparty.com.google.protobuf.ByteString;
import org.junit.jupiter.api.Test;

class CommandBatchTest {
    private static final TopicIdPartition ID = new TopicIdPartition(new Uuid(1, 2), 3);

    private final CommandBatch.Assembler assembler = new CommandBatch.Assembler();

    /** Raft logs outlive a release, so these bytes must always open. */
    @Test
    void theLayoutOfVersionOneIsFixed() {
        String address = "0000000000000001" + "0000000000000002" + "00000003";
        String hex = "0103" + "0000000000000005" + "0000000000000009"
                + address + "02" + "00000008" + "000000000000002a"
                + address + "03" + "00000008" + "000000000000002b";
        var batch = new CommandBatch(
                9,
                List.of(
                        new CommandBatch.PartitionCommand(ID, new LogCommand.MoveStart(42)),
                        new CommandBatch.PartitionCommand(ID, new LogCommand.Roll(43))));

        assertThat(batch.toEntries(5)).containsExactly(ByteString.fromHex(hex));
        assertThat(assembler.take(ByteString.fromHex(hex), 5)).isEqualTo(batch);
    }

    @Test
    void aLargeBatchTakesSeveralEntriesAndOpensWithTheLast() {
        RecordBatch batch = batchOf(2 * CommandBatch.MAX_ENTRY_BYTES);
        List<ByteString> entries = envelopeOf(batch).toEntries(5);

        assertThat(entries).hasSize(3);
        assertThat(assembler.take(entries.get(0), 5)).isNull();
        assertThat(assembler.take(entries.get(1), 5)).isNull();
        assertThat(assembler.isBetweenBatches()).isFalse();
        var append = (LogCommand.Append)
                assembler.take(entries.get(2), 5).commands().get(0).command();
        assertThat(append.batch().bytes()).isEqualTo(batch.bytes());
        assertThat(append.timeMs()).isEqualTo(1_000);
        assertThat(append.startsSegment()).isTrue();
    }

    @Test
    void whatIsCommittedInAnotherTermThanItWasMadeInCountsForNothing() {
        List<ByteString> large =
                envelopeOf(batchOf(CommandBatch.MAX_ENTRY_BYTES)).toEntries(5);

        assertThat(assembler.take(envelopeOf(batchOf(1)).toEntries(5).get(0), 7))
                .isNull();
        assertThat(assembler.take(large.get(0), 5)).isNull();
        assertThat(assembler.take(large.get(1), 7)).isNull();
        assertThat(assembler.isBetweenBatches()).isTrue();
    }

    @Test
    void anEntryOfALaterReleaseIsNotPassedOver() {
        assertThatThrownBy(() -> assembler.take(ByteString.fromHex("02030000000000000005"), 5))
                .hasMessageContaining("needs a newer Brooklet");
    }

    private static CommandBatch envelopeOf(RecordBatch batch) {
        return new CommandBatch(
                0, List.of(new CommandBatch.PartitionCommand(ID, new LogCommand.Append(batch, 1_000, true))));
    }

    private static RecordBatch batchOf(int valueBytes) {
        var builder = new BatchBuilder(0, Compression.NONE.atDefaultLevel());
        builder.add(new LogRecord(0, 0, null, Bytes.utf8("x".repeat(valueBytes)), List.of()));
        return builder.build();
    }
}
