package io.brooklet.broker.traffic;

import io.brooklet.broker.settings.Endpoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection at one moment. Text that the client has not given is empty.
 *
 * @param id is never given to another connection of this broker
 * @param principal such as {@code User:alice}, and null until a request has come from an authenticated client
 * @param clientId that of its newest request
 * @param closedAtMs null while it is open
 * @param failure why it was closed, in words that follow "because", if the broker did that or a login did not succeed
 * @param bytesIn of whole requests, without what TLS adds
 * @param calls the newest, oldest first
 * @param problems the newest, oldest first
 */
public record ConnectionView(
        long id,
        Endpoint remote,
        String listener,
        @Nullable String principal,
        String clientId,
        String softwareName,
        String softwareVersion,
        long connectedAtMs,
        @Nullable Long closedAtMs,
        @Nullable String failure,
        long bytesIn,
        long bytesOut,
        long requests,
        List<RequestSummary> calls,
        List<ConnectionError> problems) {}
