package io.brooklet.server.traffic;

import io.brooklet.wire.api.ApiKey;
import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong on a connection, with its repeats folded together.
 *
 * @param api the request that it befell, or null if it is why the broker closed the connection
 * @param text the names of the error codes, or else words that follow "because"
 */
public record Problem(long lastAtMs, @Nullable ApiKey api, String text, long count) {}
