/**
 * The {@code bin/bench} command: it plans the runs, measures the chosen rows on each broker, and prints the
 * tables. One broker runs at a time.
 */
@NullMarked
package io.brooklet.bench;

import org.jspecify.annotations.NullMarked;
