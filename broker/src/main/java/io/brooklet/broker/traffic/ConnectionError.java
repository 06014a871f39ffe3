package io.brooklet.broker.traffic;

import io.brooklet.wire.api.ApiKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An error on a connection, with a count of its repeats.
 *
 * @param api the request that failed, or null if this is why the broker closed the connection
 * @param text the name of the error code, or else words that follow "because"
 * @param topics the topics and partitions that it is about
 */
public record ConnectionError(long lastAtMs, @Nullable ApiKey api, String text, List<String> topics, long count) {}
