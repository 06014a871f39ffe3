/**
 * The commands' input and output: the standard streams, tables and JSON.
 *
 * <p>Whatever comes from a broker or a file is untrusted, and is escaped by {@link io.brooklet.cli.text.TerminalText}
 * or {@link io.brooklet.cli.text.JsonWriter}. The one exception is a record's own bytes written to a pipe or a file.
 */
@NullMarked
package io.brooklet.cli.text;

import org.jspecify.annotations.NullMarked;
