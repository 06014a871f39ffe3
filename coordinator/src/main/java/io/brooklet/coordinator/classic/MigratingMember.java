package io.brooklet.coordinator.classic;

import io.brooklet.wire.Bytes;
import io.brooklet.wire.api.JoinGroupRequest.JoinGroupRequestProtocol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A classic member's state, as it is passed between a classic group and a consumer group in a migration.
 *
 * @param protocols its metadata for each protocol that it supports, the preferred one first
 */
public record MigratingMember(
        String id,
        @Nullable String instanceId,
        String clientId,
        String clientHost,
        int sessionTimeoutMs,
        int rebalanceTimeoutMs,
        List<JoinGroupRequestProtocol> protocols,
        Bytes assignment) {}
