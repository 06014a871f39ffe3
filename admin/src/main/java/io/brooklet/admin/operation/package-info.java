/**
 * Reads and changes a broker's topics, records and groups without a Kafka client, for the console and for tests.
 *
 * <p>The operations run one at a time on a thread of their own, because interrupting a caller's thread in the middle of one would
 * close a log's files. An operation that is refused has changed nothing, unless another node failed to answer.
 *
 * <p>Whatever needs a partition's log or a coordinator is a {@link io.brooklet.admin.operation.LeaderQuery}, which runs on the
 * partition's leader. Another node's queries run on the thread of its connection, so two nodes can ask each other at once.
 */
@NullMarked
package io.brooklet.admin.operation;

import org.jspecify.annotations.NullMarked;
