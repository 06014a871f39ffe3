/**
 * What the commands read and print: the standard streams, tables and JSON.
 *
 * <p>Whatever comes from a broker or a file is untrusted, and is printed through {@link io.brooklet.cli.text.TerminalText}.
 * The one exception is a record's own bytes on their way to a pipe or a file.
 */
@NullMarked
package io.brooklet.cli.text;

import org.jspecify.annotations.NullMarked;
