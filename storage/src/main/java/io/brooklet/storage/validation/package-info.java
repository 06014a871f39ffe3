/**
 * Validates produced batches, and converts them to the form in which they are stored. One bad batch in a log can stall
 * every consumer, so each record is checked. It keeps no state, and runs on whichever thread calls it.
 */
@NullMarked
package io.brooklet.storage.validation;

import org.jspecify.annotations.NullMarked;
