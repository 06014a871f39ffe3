/**
 * {@code brooklet import}: turns the folder of a stopped KRaft node into a data folder of Brooklet's. Kafka's files
 * are only ever opened to read. Topics' segments are copied as they are, and the internal logs are read and written anew.
 * One thread does it.
 */
@NullMarked
package io.brooklet.cli.kraft;

import org.jspecify.annotations.NullMarked;
