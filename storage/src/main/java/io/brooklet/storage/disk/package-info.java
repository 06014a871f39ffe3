/**
 * The file system, behind an interface small enough for tests to simulate crashes and disk faults.
 *
 * <p>Files are handled so that Windows works: none is mapped or preallocated, and none is renamed or deleted while it
 * is open. A long-lived file is a {@link io.brooklet.storage.disk.SharedFile}, which any thread may use, and whose
 * handle {@link io.brooklet.storage.disk.OpenFiles} may close between uses.
 */
@NullMarked
package io.brooklet.storage.disk;

import org.jspecify.annotations.NullMarked;
