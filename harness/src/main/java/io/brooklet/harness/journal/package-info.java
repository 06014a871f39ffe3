/**
 * What the clients of a broker under test have been doing, for its waits and its report.
 *
 * <p>It watches requests from the event loops, changes none, and may be read from any thread. All that it keeps is bounded.
 */
@NullMarked
package io.brooklet.harness.journal;

import org.jspecify.annotations.NullMarked;
