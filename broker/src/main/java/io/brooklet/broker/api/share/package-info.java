/** The handlers of share consumers' fetches and acknowledgements, and of share groups' offsets. They start on an event loop. */
@NullMarked
package io.brooklet.broker.api.share;

import org.jspecify.annotations.NullMarked;
