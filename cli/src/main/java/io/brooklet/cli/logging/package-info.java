/**
 * A minimal SLF4J backend for the command: one line for each event, on standard error. It needs no configuration and
 * loads few classes. Any thread may write to it.
 */
@NullMarked
package io.brooklet.cli.logging;

import org.jspecify.annotations.NullMarked;
