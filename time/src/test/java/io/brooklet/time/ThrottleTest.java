package io.brooklet.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ThrottleTest {
    @Test
    void bytesBeyondTheRateWaitUntilTheThrottleIsClosed() {
        var throttle = new Throttle(1);

        var spent = CompletableFuture.supplyAsync(() -> throttle.spend(1_000_000));

        assertThatThrownBy(() -> spent.get(50, TimeUnit.MILLISECONDS)).isInstanceOf(TimeoutException.class);
        throttle.close();
        assertThat(spent.join()).isFalse();
    }

    @Test
    void withoutALimitNothingWaits() {
        try (var throttle = new Throttle(Double.MAX_VALUE)) {
            assertThat(throttle.spend(Integer.MAX_VALUE)).isTrue();
        }
    }
}
