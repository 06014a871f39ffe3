package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawTopics;
import io.brooklet.compat.harness.WireClient;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.message.ApiVersionsRequestData;
import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.message.FetchResponseData;
import org.apache.kafka.common.message.ListOffsetsResponseData;
import org.apache.kafka.common.message.MetadataResponseData;
import org.apache.kafka.common.message.ProduceResponseData;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.junit.jupiter.api.Test;

class PipeliningIT extends Scenario {
    /** This is how kafka-python opens a connection. */
    @Test
    void metadataMayFollowApiVersionsWithoutWaiting() {
        wire.send(new ApiVersionsRequestData(), 0);
        wire.send(RawTopics.metadataRequest(), 0);

        assertError(wire.receive(ApiVersionsResponseData.class).errorCode(), Errors.NONE);
        assertThat(wire.receive(MetadataResponseData.class).brokers()).hasSize(nodeCount());
    }

    @Test
    void pipelinedRequestsTakeEffectAndAreAnsweredInOrder() {
        var partition = newPartition();
        for (int i = 0; i < 100; i++) {
            // A batch that inflates a lot is slow to validate, and must not be overtaken.
            var batch = i % 10 == 0 ? Batches.of(CompressionType.GZIP, "x".repeat(900_000)) : Batches.of("small");
            wire.send(partition.produceRequest(batch), 9);
            wire.send(partition.listOffsetsRequest(RawPartition.LATEST), 7);
        }

        for (int i = 0; i < 100; i++) {
            assertThat(RawPartition.only(wire.receive(ProduceResponseData.class))
                            .baseOffset())
                    .isEqualTo(i);
            assertThat(wire.receive(ListOffsetsResponseData.class)
                            .topics()
                            .get(0)
                            .partitions()
                            .get(0)
                            .offset())
                    .isEqualTo(i + 1);
        }
    }

    @Test
    void aProduceBehindAParkedFetchWaitsForIt() {
        var partition = newPartition();
        wire.send(partition.fetchRequest(0).setMaxWaitMs(300), 12);
        wire.send(partition.produceRequest(Batches.of("later")), 9);

        assertThat(Batches.values(RawPartition.only(wire.receive(FetchResponseData.class))))
                .isEmpty();
        assertThat(RawPartition.only(wire.receive(ProduceResponseData.class)).baseOffset())
                .isZero();
    }

    @Test
    void aProduceBehindAParkedJoinWaitsForIt() {
        var partition = newPartition();
        var group = newGroup();
        var leader = newMember(group).settleAlone();
        var newcomer = newMember(group);
        newcomer.startJoin();
        newcomer.wire().send(partition.produceRequest(Batches.of("second")), 9);
        leader.awaitRebalance();

        partition.append(Batches.of("first"));
        leader.join();

        assertError(newcomer.awaitJoin().errorCode(), Errors.NONE);
        assertThat(RawPartition.only(newcomer.wire().receive(ProduceResponseData.class))
                        .baseOffset())
                .isEqualTo(1);
    }

    @Test
    void aReaderThatStallsHoldsUpNobodyAndLosesNothing() {
        var partition = newPartition();
        partition.append(Batches.withValueOf(1_000_000));
        // More readers than a broker has network threads, each owed more than the socket buffers hold.
        List<WireClient> stalled = Stream.generate(this::connect).limit(8).toList();
        int requests = 24;
        for (WireClient reader : stalled) {
            for (int i = 0; i < requests; i++) {
                var request = partition.fetchRequest(0).setMaxBytes(1);
                reader.send(request, 12);
            }
            eventually().until(reader::hasReply);
        }

        assertThat(partition.append(Batches.of("served"))).isEqualTo(1);
        assertThat(Batches.values(partition.on(connect()).fetch(1))).containsExactly("served");

        for (int i = 0; i < requests; i++) {
            assertThat(Batches.in(RawPartition.only(stalled.get(0).receive(FetchResponseData.class))))
                    .extracting(RecordBatch::baseOffset)
                    .containsExactly(0L);
        }
        stalled.forEach(WireClient::close);
        assertThat(partition.append(Batches.of("still served"))).isEqualTo(2);
    }
}
