/**
 * The {@code brooklet} command. Its arguments, output and exit codes are public API. These classes are not.
 *
 * <p>{@code start} parses its few arguments by hand, because a command-line library would double the time to start.
 */
@NullMarked
package io.brooklet.cli;

import org.jspecify.annotations.NullMarked;
