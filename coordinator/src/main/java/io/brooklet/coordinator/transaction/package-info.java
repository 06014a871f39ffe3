/**
 * The transaction coordinator, over {@code __transaction_state}. Its machines run on the coordinator's thread.
 *
 * <p>A transactional id has one producer id and epoch, and at most one transaction. A transaction is decided when its
 * Prepare record commits. From then on its markers are written until they all are, across restarts too, and only then
 * does the id take another. In the original protocol the epoch changes only to fence a producer. In version 2 (KIP-890)
 * every transaction ends by raising it, so a late request cannot touch the next one.
 */
@NullMarked
package io.brooklet.coordinator.transaction;

import org.jspecify.annotations.NullMarked;
