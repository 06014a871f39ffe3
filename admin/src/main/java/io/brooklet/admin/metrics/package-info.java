/**
 * The broker's state as Prometheus metrics, and how far each group is behind.
 *
 * <p>Nothing here is loaded before the first scrape, and nothing is kept between scrapes: each reads the counters that
 * logs, partitions and connections keep for themselves, so the series of whatever has been deleted are gone with it. It
 * runs on the caller's thread, which waits for the coordinators and so must be neither theirs nor an event loop.
 */
@NullMarked
package io.brooklet.admin.metrics;

import org.jspecify.annotations.NullMarked;
