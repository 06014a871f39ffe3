/**
 * The protocol's value types, and the reader and writer that the generated codecs run on.
 *
 * <p>The build writes the messages into {@code wire.api} and {@code wire.stored}. Each is an immutable record with a
 * {@code DEFAULT} value, a {@code with} method per field, and {@code read} and {@code write} for all its versions.
 *
 * <p>Reading trusts no length: bad bytes end in a {@link io.brooklet.wire.MalformedException} before anything is
 * allocated for them. A message that was read owns its data, except {@link io.brooklet.wire.Records}, which point into
 * the buffer that they came in. Nothing here has a thread of its own.
 */
@NullMarked
package io.brooklet.wire;

import org.jspecify.annotations.NullMarked;
