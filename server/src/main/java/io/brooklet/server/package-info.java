/** Internal. The broker, put together from its parts, started and stopped. */
@NullMarked
package io.brooklet.server;

import org.jspecify.annotations.NullMarked;
