/**
 * The options and the output of {@code topics}, {@code produce}, {@code consume} and {@code groups}. What they do to a
 * broker is in the package above.
 *
 * <p>A command checks its arguments before it connects, and prints only through {@link io.brooklet.cli.text.Output}.
 */
@NullMarked
package io.brooklet.cli.client.command;

import org.jspecify.annotations.NullMarked;
