/**
 * Makes the JVM's class-data archive, with which a broker starts sooner. {@code bin/brooklet} runs {@link
 * io.brooklet.cli.training.ClassCacheTraining} in the background, as a process of its own, and no broker loads this package.
 *
 * <p>The cache has an entry for each pair of a Java and an installation. An entry's stamps are removed first and written
 * last, and the launcher uses the archive only when they all match, so a training may be killed at any moment.
 */
@NullMarked
package io.brooklet.cli.training;

import org.jspecify.annotations.NullMarked;
