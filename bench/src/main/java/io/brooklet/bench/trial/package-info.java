/**
 * One broker's turn in a run, and the work that several rows share. It goes through the Java client, or
 * raw sockets where that client would be the limit. Work that turns out not to have been done ends the benchmark with an exception.
 */
@NullMarked
package io.brooklet.bench.trial;

import org.jspecify.annotations.NullMarked;
