/**
 * Internal. The APIs of groups and their offsets. The coordinator speaks only the newest version of each, so what these
 * handlers add is the differences between versions.
 */
@NullMarked
package io.brooklet.broker.api.group;

import org.jspecify.annotations.NullMarked;
