/**
 * Offline verification and repair: reads every byte of a stopped broker's logs, and makes a corrupt log open again.
 *
 * <p>A repair destroys nothing: bytes that cannot be read are moved to files of their own, and the valid batches on
 * both sides keep their offsets. It runs on the caller's thread, with the data folder locked.
 */
@NullMarked
package io.brooklet.storage.verify;

import org.jspecify.annotations.NullMarked;
