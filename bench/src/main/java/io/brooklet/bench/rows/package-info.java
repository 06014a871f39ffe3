/**
 * The rows of the comparison. To add a row, implement {@link io.brooklet.bench.rows.Row} and list it
 * in {@link io.brooklet.bench.rows.Rows}.
 */
@NullMarked
package io.brooklet.bench.rows;

import org.jspecify.annotations.NullMarked;
