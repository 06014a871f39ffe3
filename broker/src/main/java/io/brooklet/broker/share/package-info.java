/**
 * Connects share groups to partitions and connections: the logs that they read, their dead-letter topics, and each
 * member's share session. Any thread may call it. Dead-letter records are written on the worker thread.
 */
@NullMarked
package io.brooklet.broker.share;

import org.jspecify.annotations.NullMarked;
