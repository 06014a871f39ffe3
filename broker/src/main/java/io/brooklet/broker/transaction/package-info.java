/**
 * Connects transactions to partitions: the verification of each transactional write with the coordinator, and the
 * markers that the coordinator sends. Nothing here has state, and any thread may call it.
 */
@NullMarked
package io.brooklet.broker.transaction;

import org.jspecify.annotations.NullMarked;
