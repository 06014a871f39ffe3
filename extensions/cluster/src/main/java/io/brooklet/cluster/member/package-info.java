/**
 * Who belongs to the cluster, and who can be reached.
 *
 * <p>The voters are fixed when the cluster is founded. A node joins once, on the thread that starts it, and keeps the result
 * in its data folder. From then on a thread for each other node asks it how it is.
 */
@NullMarked
package io.brooklet.cluster.member;

import org.jspecify.annotations.NullMarked;
