package io.brooklet.cli.client.script;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code kafka-console-producer} that each map to one producer config. */
final class ProducerOptions {
    @Option(names = "--request-required-acks", paramLabel = "ACKS", description = "Sets acks.")
    @Nullable
    String acks;

    @Option(
            names = "--compression-codec",
            arity = "0..1",
            fallbackValue = "gzip",
            paramLabel = "CODEC",
            description = "Sets compression.type. Alone, it means gzip.")
    @Nullable
    String codec;

    @Option(names = "--batch-size", paramLabel = "BYTES", description = "Sets batch.size.")
    @Nullable
    Integer batchBytes;

    @Option(
            names = "--max-partition-memory-bytes",
            paramLabel = "BYTES",
            description = "The same as --batch-size, which it overrides.")
    @Nullable
    Integer partitionMemoryBytes;

    @Option(names = "--max-memory-bytes", paramLabel = "BYTES", description = "Sets buffer.memory.")
    @Nullable
    Long memoryBytes;

    @Option(names = "--max-block-ms", paramLabel = "MS", description = "Sets max.block.ms.")
    @Nullable
    Long maxBlockMs;

    @Option(names = "--message-send-max-retries", paramLabel = "N", description = "Sets retries.")
    @Nullable
    Integer retries;

    @Option(names = "--retry-backoff-ms", paramLabel = "MS", description = "Sets retry.backoff.ms.")
    @Nullable
    Long retryBackoffMs;

    @Option(names = "--request-timeout-ms", paramLabel = "MS", description = "Sets request.timeout.ms.")
    @Nullable
    Integer requestTimeoutMs;

    @Option(names = "--metadata-expiry-ms", paramLabel = "MS", description = "Sets metadata.max.age.ms.")
    @Nullable
    Long metadataAgeMs;

    @Option(names = "--socket-buffer-size", paramLabel = "BYTES", description = "Sets send.buffer.bytes.")
    @Nullable
    Integer sendBufferBytes;

    @Option(names = "--timeout", paramLabel = "MS", description = "Sets linger.ms.")
    @Nullable
    Long lingerMs;

    /** The settings whose options were given. */
    Map<String, String> settings() {
        var settings = new HashMap<String, String>();
        put(settings, "acks", acks);
        put(settings, "compression.type", "".equals(codec) ? "gzip" : codec);
        put(settings, "batch.size", batchBytes);
        put(settings, "batch.size", partitionMemoryBytes);
        put(settings, "buffer.memory", memoryBytes);
        put(settings, "max.block.ms", maxBlockMs);
        put(settings, "retries", retries);
        put(settings, "retry.backoff.ms", retryBackoffMs);
        put(settings, "request.timeout.ms", requestTimeoutMs);
        put(settings, "metadata.max.age.ms", metadataAgeMs);
        put(settings, "send.buffer.bytes", sendBufferBytes);
        put(settings, "linger.ms", lingerMs);
        return settings;
    }

    private static void put(Map<String, String> settings, String name, @Nullable Object value) {
        if (value != null) {
            settings.put(name, value.toString());
        }
    }
}
