/**
 * The transaction coordinator, whose state is in {@code __transaction_state}. It runs on the coordinator thread.
 *
 * <p>A transactional id has one producer id and epoch, and at most one transaction. The outcome is decided when the
 * Prepare record commits. Its markers are then retried until all are written, across restarts too, and only then can
 * the next transaction begin. In transaction version 1 the epoch changes only to fence a producer. In version 2
 * (KIP-890) every transaction ends with an epoch bump, so a late request cannot affect the next one.
 */
@NullMarked
package io.brooklet.coordinator.transaction;

import org.jspecify.annotations.NullMarked;
