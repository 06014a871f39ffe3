/**
 * {@code brooklet dump-log}, which prints a partition's files. It only reads and takes no lock, so a broker may be writing
 * them meanwhile. Everything that it prints goes through {@link io.brooklet.cli.dump.DumpOutput}, which escapes it. It runs on
 * the main thread.
 */
@NullMarked
package io.brooklet.cli.dump;

import org.jspecify.annotations.NullMarked;
