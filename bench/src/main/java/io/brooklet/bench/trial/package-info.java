/**
 * Internal. One broker's turn in a run, and the work that several rows share. All of it goes through the Java client,
 * and work that turns out not to have been done ends the benchmark with an exception.
 */
@NullMarked
package io.brooklet.bench.trial;

import org.jspecify.annotations.NullMarked;
