package io.brooklet.compat;

import static io.brooklet.compat.fixture.ErrorCodes.assertError;
import static io.brooklet.compat.fixture.RawConfigs.set;
import static io.brooklet.compat.fixture.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.brooklet.compat.fixture.Batches;
import io.brooklet.compat.fixture.Clients;
import io.brooklet.compat.fixture.KeyedLog;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.protocol.Errors;
import org.apache.kafka.common.record.internal.CompressionType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetentionIT extends CleaningScenario {
    private static final String OVER_HALF_A_SEGMENT = "k=" + "x".repeat(600_000);

    @Test
    void segmentsOlderThanTheRetentionTimeAreRemoved() {
        var log = newLog(Map.of("retention.ms", ONE_HOUR));

        log.write("a=1", "b=1").roll().write("c=1").at(Batches.T0).write("d=1");

        log.await("3:d=1");
        assertError(log.partition().fetch(2).errorCode(), Errors.OFFSET_OUT_OF_RANGE);
        assertThat(log.partition().fetch(3).logStartOffset()).isEqualTo(3);
        assertThat(log.partition().listOffset(0).offset()).isEqualTo(3);
    }

    @Test
    void theDefaultIsSevenDays() {
        var log = newLog(Map.of());

        log.at(daysFromNow(-8))
                .write("a=1")
                .at(daysFromNow(-6))
                .write("b=1")
                .roll()
                .write("c=1");

        awaitRetention();
        assertThat(log.read()).containsExactly("1:b=1", "2:c=1");
    }

    @Test
    void aSegmentIsJudgedByItsLargestTimestamp() {
        var log = newLog(Map.of("retention.ms", ONE_HOUR));
        log.partition().append(Batches.at(CompressionType.NONE, -7_200_000, 0, -7_200_000));
        log.write("old=1").at(Batches.T0).roll().write("new=1");

        awaitRetention();

        assertThat(log.offsets()).containsExactly(0L, 1L, 2L, 3L, 4L);
    }

    @Test
    void nothingExpiresWithoutALimitOrWithoutTheDeletePolicy() {
        var unlimited = newLog(Map.of("retention.ms", "-1"));
        var compacted = newCompactedLog(Map.of("retention.ms", "1", "retention.bytes", "1"));
        unlimited.at(daysFromNow(-400)).write("a=1").roll().write("b=1");
        compacted.write("a=1").roll().write("b=1");

        awaitRetention();

        assertThat(unlimited.read()).containsExactly("0:a=1", "1:b=1");
        assertThat(compacted.read()).containsExactly("0:a=1", "1:b=1");
    }

    @Test
    void anIdleTopicEmptiesAndKeepsItsNextOffset() {
        var log = newLog(Map.of("retention.ms", "200"));

        log.at(System.currentTimeMillis()).write("a=1", "b=1", "c=1").awaitStart(3);

        assertThat(log.partition().endOffset()).isEqualTo(3);
        assertThat(Batches.in(log.partition().fetch(3))).isEmpty();
        assertThat(log.partition().listOffset(0).offset()).isEqualTo(-1);
        eventually().untilAsserted(() -> assertThat(folder(log).segments()).containsExactly(3L));
        assertThat(log.partition().append(Batches.of("d"))).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"5, 0", "2.5, 2", "2, 3", "0.5, 4", "0, 5"})
    void theOldestSegmentGoesWhileTheRestStillFillTheSizeLimit(double limitInSegments, long start) {
        int segmentBytes = Batches.withValueOf(1000).sizeInBytes();
        var log = newLog(Map.of("retention.bytes", Long.toString((long) (limitInSegments * segmentBytes))));
        for (int i = 0; i < 5; i++) {
            log.roll().write("=" + "x".repeat(1000));
        }

        awaitRetention();

        assertThat(log.partition().startOffset()).isEqualTo(start);
        assertThat(log.partition().endOffset()).isEqualTo(5);
    }

    @Test
    void aFarFutureTimestampHoldsBackLaterSegmentsUntilTheSizeLimitRemovesIt() {
        var log = newLog(Map.of(
                "retention.ms",
                ONE_HOUR,
                "segment.bytes",
                "1048576",
                "message.timestamp.after.max.ms",
                Long.toString(Long.MAX_VALUE)));
        log.write(OVER_HALF_A_SEGMENT).at(daysFromNow(36_500)).write(OVER_HALF_A_SEGMENT);
        log.at(KeyedLog.TEN_HOURS_AGO).write(OVER_HALF_A_SEGMENT).write(OVER_HALF_A_SEGMENT);

        awaitRetention();
        assertThat(log.offsets()).containsExactly(1L, 2L, 3L);

        log.settings().change(set("retention.bytes", "1000000"));
        log.awaitStart(4);
    }

    @Test
    void aSegmentsIndexesGoWithIt() throws Exception {
        var log = newLog(Map.of("index.interval.bytes", "1", "file.delete.delay.ms", "0"));
        log.write("a=1").write("b=1").at(Batches.T0).write("c=1");
        String first = "0".repeat(20);
        eventually()
                .untilAsserted(() -> assertThat(folder(log).names())
                        .contains(first + ".log", first + ".index", first + ".timeindex"));

        log.settings().change(set("retention.ms", ONE_HOUR));

        eventually().untilAsserted(() -> assertThat(folder(log).names()).noneMatch(name -> name.startsWith(first)));
        assertThat(folder(log).segments()).containsExactly(2L);
    }

    @Test
    void aConsumerWhosePositionWasRemovedResetsToTheStart() {
        var log = newLog(Map.of("retention.ms", ONE_HOUR));
        log.write("a=old").at(Batches.T0).write("a=new").awaitStart(1);
        var consumer = clients.consumer(Map.of());
        consumer.assign(List.of(log.partition().topicPartition()));

        consumer.seek(log.partition().topicPartition(), 0);

        assertThat(Clients.readValues(consumer, 1)).containsExactly("new");
    }

    @Test
    void aProducersStateOutlivesItsRecords() {
        var log = newLog(Map.of("retention.ms", ONE_HOUR));
        var partition = log.partition();
        long producer = newProducerId();
        partition.append(log.idempotent(producer, 0, "a=1"));
        partition.append(log.idempotent(producer, 1, "a=2"));

        log.awaitStart(2);

        assertThat(partition.append(log.idempotent(producer, 1, "a=2"))).isEqualTo(1);
        assertError(
                partition.produce(log.idempotent(producer, 5, "a=6")).errorCode(), Errors.OUT_OF_ORDER_SEQUENCE_NUMBER);
        assertThat(partition.append(log.idempotent(producer, 2, "a=3"))).isEqualTo(2);
    }

    private static long daysFromNow(int days) {
        return System.currentTimeMillis() + Duration.ofDays(days).toMillis();
    }
}
