/**
 * The four codecs, in the framings that Kafka's clients use. A codec's library, and its native code, loads
 * when the first batch needs it.
 */
@NullMarked
package io.brooklet.wire.compression;

import org.jspecify.annotations.NullMarked;
