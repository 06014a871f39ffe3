/**
 * A node's remote tier: the choice of store, the reader threads and the uploader's schedule.
 *
 * <p>None of it is loaded unless the settings turn the tier on. What is uploaded and deleted, and in which order, is
 * decided in {@code io.brooklet.storage.tier}.
 */
@NullMarked
package io.brooklet.broker.tier;

import org.jspecify.annotations.NullMarked;
