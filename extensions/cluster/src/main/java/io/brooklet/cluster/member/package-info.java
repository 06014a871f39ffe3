/**
 * Cluster membership, the liveness of the other nodes, and who leads each Raft group.
 *
 * <p>The voter set is fixed when the cluster is founded. A node joins once, on its startup thread, and stores the
 * result in its data folder. After that, one thread per peer polls that peer's status.
 */
@NullMarked
package io.brooklet.cluster.member;

import org.jspecify.annotations.NullMarked;
