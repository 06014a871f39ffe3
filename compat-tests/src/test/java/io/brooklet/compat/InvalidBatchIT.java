package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.BatchEditor;
import io.brooklet.compat.fixture.Batches;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class InvalidBatchIT extends Scenario {
    private static final int CONTROL_BIT = 0x20;

    static Stream<Arguments> invalidBatches() {
        return Stream.of(
                invalid("no batch", MemoryRecords.EMPTY),
                invalid("two batches", twoBatches()),
                invalid(
                        "magic 1",
                        MemoryRecords.withRecords(RecordBatch.MAGIC_VALUE_V1, Compression.NONE, Batches.records("a"))),
                invalid("a base offset other than 0", plain().baseOffset(5).sealed()),
                invalid(
                        "no records",
                        plain().payload(bytes -> new byte[0])
                                .count(0)
                                .lastOffsetDelta(-1)
                                .sealed()),
                invalid(
                        "a count that disagrees with the last offset delta",
                        plain().lastOffsetDelta(5).sealed()),
                invalid(
                        "fewer records than its count",
                        plain().count(3).lastOffsetDelta(2).sealed()),
                invalid(
                        "more records than its count",
                        plain().count(1).lastOffsetDelta(0).sealed()),
                invalid(
                        "fewer compressed records than its count",
                        gzip().count(3).lastOffsetDelta(2).sealed()),
                invalid(
                        "more compressed records than its count",
                        gzip().count(1).lastOffsetDelta(0).sealed()),
                invalid(
                        "a record that is cut short",
                        plain().payload(bytes -> Arrays.copyOf(bytes, bytes.length - 2))
                                .sealed()),
                invalid("the control bit", plain().attributes(CONTROL_BIT).sealed()),
                invalid(
                        "a producer id with a negative sequence",
                        new BatchEditor(Batches.idempotent(7, 0, 0, "a"))
                                .sequence(-1)
                                .sealed()),
                Arguments.of("a wrong checksum", plain().maxTimestamp(1).withOldChecksum(), Errors.CORRUPT_MESSAGE),
                Arguments.of(
                        "a wrong checksum over compressed records",
                        gzip().maxTimestamp(1).withOldChecksum(),
                        Errors.CORRUPT_MESSAGE));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("invalidBatches")
    void anInvalidBatchIsRefusedAndNothingOfItIsStored(String fault, MemoryRecords batch, Errors expected) {
        assertError(refuse(batch), expected);
    }

    static Stream<Arguments> unreadableBatches() {
        Stream<Arguments> garbage = Stream.of(
                        CompressionType.GZIP, CompressionType.SNAPPY, CompressionType.LZ4, CompressionType.ZSTD)
                .map(codec -> Arguments.of(
                        "bytes that are not " + codec,
                        plain().attributes(codec.id).sealed()));
        return Stream.concat(
                garbage,
                Stream.of(
                        Arguments.of("an unknown codec", plain().attributes(7).sealed()),
                        Arguments.of(
                                "a gzip stream that is cut short",
                                gzip().payload(bytes -> Arrays.copyOf(bytes, bytes.length / 2))
                                        .sealed())));
    }

    /** Kafka answers all of these with UNKNOWN_SERVER_ERROR. A code that names the fault is as good. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("unreadableBatches")
    void aBatchThatCannotBeDecompressedIsRefusedAndNothingOfItIsStored(String fault, MemoryRecords batch) {
        assertThat(Errors.forCode(refuse(batch)))
                .isIn(Errors.CORRUPT_MESSAGE, Errors.INVALID_RECORD, Errors.UNKNOWN_SERVER_ERROR);
    }

    private short refuse(MemoryRecords batch) {
        var partition = newPartition();
        partition.append(Batches.of("before"));

        var reply = partition.produce(batch);

        assertThat(reply.baseOffset()).isEqualTo(-1);
        assertThat(partition.append(Batches.of("after"))).isEqualTo(1);
        assertThat(partition.values()).containsExactly("before", "after");
        return reply.errorCode();
    }

    private static Arguments invalid(String fault, MemoryRecords batch) {
        return Arguments.of(fault, batch, Errors.INVALID_RECORD);
    }

    private static BatchEditor plain() {
        return new BatchEditor(Batches.of("first", "second"));
    }

    private static BatchEditor gzip() {
        return new BatchEditor(Batches.of(CompressionType.GZIP, "first", "second"));
    }

    private static MemoryRecords twoBatches() {
        MemoryRecords one = Batches.of("a");
        return MemoryRecords.readableRecords(ByteBuffer.allocate(2 * one.sizeInBytes())
                .put(one.buffer())
                .put(one.buffer())
                .flip());
    }
}
