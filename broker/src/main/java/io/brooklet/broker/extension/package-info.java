/**
 * Loads the optional jars, for S3 and for a cluster, when a setting first needs one.
 */
@NullMarked
package io.brooklet.broker.extension;

import org.jspecify.annotations.NullMarked;
