/**
 * {@code brooklet import}: converts the data folder of a stopped KRaft node to Brooklet's format. Kafka's files are
 * opened read-only. Segments of user topics are copied unchanged, and the internal logs are converted. It runs on one
 * thread.
 */
@NullMarked
package io.brooklet.cli.kraft;

import org.jspecify.annotations.NullMarked;
