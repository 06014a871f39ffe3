/**
 * Share groups of KIP-932, whose units are partitions that several members can read at once. Nothing is ever revoked,
 * because it is records that have one owner, and {@link io.brooklet.coordinator.delivery} keeps those. It runs on the
 * coordinator's thread.
 */
@NullMarked
package io.brooklet.coordinator.share;

import org.jspecify.annotations.NullMarked;
