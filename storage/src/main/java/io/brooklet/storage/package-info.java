/**
 * Locks and validates the data folders, and opens and deletes the partition logs in them.
 *
 * <p>One broker at a time holds a data folder. Nothing in it is deleted unless the broker was told to delete it: a
 * partition folder that the metadata does not know is renamed to end in {@code -stray}.
 */
@NullMarked
package io.brooklet.storage;

import org.jspecify.annotations.NullMarked;
