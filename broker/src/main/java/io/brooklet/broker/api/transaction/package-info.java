/** The handlers of transactional producers' requests, and of the tools that inspect them. They start on an event loop. */
@NullMarked
package io.brooklet.broker.api.transaction;

import org.jspecify.annotations.NullMarked;
