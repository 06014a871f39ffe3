/**
 * Measures Brooklet at a usual size and at ten times it, and holds each figure to a bound on how it may grow. Each
 * study gets a fresh broker for each size.
 */
@NullMarked
package io.brooklet.bench.growth;

import org.jspecify.annotations.NullMarked;
