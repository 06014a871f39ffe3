package io.brooklet.broker.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LongPollLimiterTest {
    private final LongPollLimiter limiter = new LongPollLimiter(0);
    private long nowNanos;

    @Test
    void aClientThatKeepsPipeliningFetchesGetsTenEarlyResponsesASecond() {
        assertThat(LongStream.generate(this::takeTurn).limit(8)).containsExactly(0L, 0L, 0L, 0L, 0L, 100L, 100L, 100L);
    }

    @Test
    void aLongPauseAllowsOneBurstAndNoMore() {
        assertThat(LongStream.generate(this::takeTurn).limit(20).sum()).isPositive();
        nowNanos += TimeUnit.HOURS.toNanos(1);

        assertThat(LongStream.generate(this::takeTurn).limit(6)).containsExactly(0L, 0L, 0L, 0L, 0L, 100L);
    }

    private long takeTurn() {
        long delayMs = limiter.nextDelayMs(nowNanos);
        nowNanos += TimeUnit.MILLISECONDS.toNanos(delayMs);
        return delayMs;
    }
}
