/**
 * Client quotas. A request is always served. If it exceeds a quota, its response carries a throttle time, and its
 * connection is muted for that long. Any event loop may call in.
 */
@NullMarked
package io.brooklet.broker.security.quota;

import org.jspecify.annotations.NullMarked;
