/**
 * Membership of KIP-932 share groups, in which several members can read one partition. Nothing is revoked, because
 * members own records and not partitions: see {@link io.brooklet.coordinator.sharepartition}. It runs on the
 * coordinator thread.
 */
@NullMarked
package io.brooklet.coordinator.share;

import org.jspecify.annotations.NullMarked;
