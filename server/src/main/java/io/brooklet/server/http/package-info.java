/**
 * Internal. The HTTP routes. {@code openapi.yaml}, among this package's resources, describes them and is public API.
 *
 * <p>A route may block, so each call gets a thread from a small pool, which has none while nobody calls.
 */
@NullMarked
package io.brooklet.server.http;

import org.jspecify.annotations.NullMarked;
