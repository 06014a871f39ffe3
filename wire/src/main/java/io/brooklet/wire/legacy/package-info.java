/**
 * Message formats V0 and V1, which came before record batches. Logs hold only V2, so these exist at the edges:
 * old producers, old consumers and old segment files.
 *
 * <p>A message set is a run of messages with no header of its own. A compressed one is a wrapper: a message whose value
 * is a compressed message set, and whose offset is that of the last message inside. The inner offsets are absolute in
 * V0 and relative in V1. Only V1 has timestamps, and neither has headers, producers or zstd.
 *
 * <p>Everything here copies records, so it does not belong on an event loop. Each object belongs to one thread.
 */
@NullMarked
package io.brooklet.wire.legacy;

import org.jspecify.annotations.NullMarked;
