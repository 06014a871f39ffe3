package io.brooklet.cli.client;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.KafkaException;

/** Waits for the futures of kafka-clients, which time out by themselves, and unwraps their exceptions. */
final class KafkaFutures {
    private KafkaFutures() {}

    /** Whether the future completes, normally or not, within the timeout. */
    static boolean completesWithin(Future<?> response, long timeoutMs) {
        try {
            response.get(timeoutMs, TimeUnit.MILLISECONDS);
            return true;
        } catch (ExecutionException | TimeoutException e) {
            return response.isDone();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ClientFailure.of(e);
        }
    }

    /** Throws what the future failed with. */
    static <T> T await(Future<T> response) {
        try {
            return response.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : ClientFailure.of(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ClientFailure.of(e);
        }
    }
}
