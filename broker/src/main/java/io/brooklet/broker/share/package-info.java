/**
 * Where share groups meet partitions and connections: what there is to deliver, the dead-letter topics, and each member's
 * share session. Any thread may call it. Dead letters are written on the worker.
 */
@NullMarked
package io.brooklet.broker.share;

import org.jspecify.annotations.NullMarked;
