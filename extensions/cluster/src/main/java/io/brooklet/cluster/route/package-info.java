/**
 * Work that one node begins and another must do: a change to the metadata, a transaction's markers, a share
 * group's locks.
 *
 * <p>Each is a call to whichever node leads a partition, and is tried again through an election. The caller is never
 * blocked, except that changes to the metadata take turns on a thread of their own.
 */
@NullMarked
package io.brooklet.cluster.route;

import org.jspecify.annotations.NullMarked;
