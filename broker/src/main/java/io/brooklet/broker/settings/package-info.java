/**
 * The broker's and the topics' settings: their names, types and defaults, and where their values come from.
 *
 * <p>A value is checked once, on its way in, and kept as text in a normal form. A setting that Brooklet accepts but does
 * not act on says so in the log. Everything here is immutable once it is built.
 */
@NullMarked
package io.brooklet.broker.settings;

import org.jspecify.annotations.NullMarked;
