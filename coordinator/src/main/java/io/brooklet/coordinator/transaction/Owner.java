package io.brooklet.coordinator.transaction;

import io.brooklet.wire.ProducerEpoch;

/** The producer that has a transactional id. */
public record Owner(String transactionalId, ProducerEpoch producer, int timeoutMs) {}
