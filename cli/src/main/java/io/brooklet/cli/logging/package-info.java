/**
 * The command's log: one line for each event, on standard error. It needs no configuration and loads a handful
 * of classes. Any thread may write to it.
 */
@NullMarked
package io.brooklet.cli.logging;

import org.jspecify.annotations.NullMarked;
