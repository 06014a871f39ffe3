/** Keeps Brooklet under a steady mixed load, and watches what its process holds. Each client has a thread. */
@NullMarked
package io.brooklet.bench.soak;

import org.jspecify.annotations.NullMarked;
