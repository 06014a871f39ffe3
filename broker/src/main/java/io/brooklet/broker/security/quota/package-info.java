/**
 * Internal. Holds clients to their quotas. A request is always served. One that runs up a debt is told for how long it is
 * throttled, and its connection is then not read for that long. Any event loop may call in.
 */
@NullMarked
package io.brooklet.broker.security.quota;

import org.jspecify.annotations.NullMarked;
