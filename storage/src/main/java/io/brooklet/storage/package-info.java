/**
 * The data folder, and the logs in it.
 *
 * <p>One broker at a time holds the folder. Nothing in it is deleted unless the broker was told to delete it: a folder
 * that the metadata does not know is set aside.
 */
@NullMarked
package io.brooklet.storage;

import org.jspecify.annotations.NullMarked;
