package io.brooklet.broker.traffic;

import io.brooklet.wire.api.ApiKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong on a connection, with its repeats folded together.
 *
 * @param api the request that it befell, or null if it is why the broker closed the connection
 * @param text the name of the error code, or else words that follow "because"
 * @param topics the topics and partitions that it is about
 */
public record ConnectionError(long lastAtMs, @Nullable ApiKey api, String text, List<String> topics, long count) {}
