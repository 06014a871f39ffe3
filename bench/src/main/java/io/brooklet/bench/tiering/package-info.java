/**
 * What the remote tier costs a producer, and how fast it is replayed, against MinIO on loopback.
 */
@NullMarked
package io.brooklet.bench.tiering;

import org.jspecify.annotations.NullMarked;
