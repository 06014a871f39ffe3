/**
 * Internal. The broker, put together from its parts, started and stopped.
 *
 * <p>Its threads are the event loops, one for the coordinators, one for housekeeping, and others that start only when
 * they get work. {@code docs/architecture.md} lists them.
 */
@NullMarked
package io.brooklet.server;

import org.jspecify.annotations.NullMarked;
