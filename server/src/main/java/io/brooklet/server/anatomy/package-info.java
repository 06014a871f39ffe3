/**
 * Internal. What can be said of any request without handling it: what it names, whom it speaks for, and what a refusal of
 * it looks like.
 *
 * <p>These are tables with a row for each API, so that a fault or a journal needs to know none of them. They have no state.
 */
@NullMarked
package io.brooklet.server.anatomy;

import org.jspecify.annotations.NullMarked;
