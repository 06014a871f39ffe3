/**
 * What share groups have done with each record, over {@code __share_group_state}. It runs on the coordinator's thread.
 *
 * <p>A record is available, locked by one member, or finished. A lock ends by an acknowledgement, by its timeout, or with
 * the member's session, and each of these counts a delivery. It ends without one if the record could not be sent, at the
 * first fetch through a new leader of the partition, and at a restart, since locks are not stored. Everything else is stored
 * before it is answered, as one snapshot for each group and partition. The start offset passes only finished records, and
 * a record that is to be dead-lettered is finished only once it has been.
 */
@NullMarked
package io.brooklet.coordinator.sharepartition;

import org.jspecify.annotations.NullMarked;
