/**
 * Creates the class-data-sharing (CDS) archives that speed up the start of a broker and of a command. {@code bin/brooklet} runs {@link
 * io.brooklet.cli.training.ClassCacheTraining} as a background process, and no broker loads this package.
 *
 * <p>The cache has an entry for each pair of a JVM and an installation. An entry's stamps are removed first and written
 * last, and the launcher uses an archive only when they all match, so a training run may be killed at any moment.
 */
@NullMarked
package io.brooklet.cli.training;

import org.jspecify.annotations.NullMarked;
