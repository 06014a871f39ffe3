/**
 * The share coordinator: each record's delivery state, in {@code __share_group_state}. It runs on the coordinator
 * thread.
 *
 * <p>A record is available, acquired by one member, or finished. An acquisition lock ends by an acknowledgement, by its
 * timeout, or with the share session, and each of these counts a delivery. It ends without one if the record could not
 * be sent, at the first fetch through a new partition leader, and at a restart, since locks are not stored. Everything
 * else is stored before the response, as one snapshot per share-partition. The start offset passes only finished
 * records, and a record bound for the dead-letter topic is finished only once it is written there.
 */
@NullMarked
package io.brooklet.coordinator.sharepartition;

import org.jspecify.annotations.NullMarked;
