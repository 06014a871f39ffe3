/** Internal. Ties the members of groups to their connections, which Kafka does not. It runs on the event loops. */
@NullMarked
package io.brooklet.server.presence;

import org.jspecify.annotations.NullMarked;
