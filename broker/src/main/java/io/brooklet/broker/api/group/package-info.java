/**
 * The handlers of the group and offset APIs. The coordinator works with the newest version of each message, so the
 * handlers deal with the differences between versions.
 */
@NullMarked
package io.brooklet.broker.api.group;

import org.jspecify.annotations.NullMarked;
