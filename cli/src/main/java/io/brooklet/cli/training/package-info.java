/**
 * Creates the class-data-sharing (CDS) archive that speeds up a broker's start. {@code bin/brooklet} runs {@link
 * io.brooklet.cli.training.ClassCacheTraining} as a background process, and no broker loads this package.
 *
 * <p>The cache has an entry for each pair of a JVM and an installation. An entry's stamps are removed first and written
 * last, and the launcher uses the archive only when they all match, so a training run may be killed at any moment.
 */
@NullMarked
package io.brooklet.cli.training;

import org.jspecify.annotations.NullMarked;
