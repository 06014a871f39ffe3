package io.brooklet.storage.remote;

import io.brooklet.time.Clock;
import io.brooklet.time.Scheduler;
import java.util.concurrent.Executor;

/**
 * The object store, threads and error log that remote reads use.
 *
 * @param readers runs the requests to the store, several at a time
 */
public record RemoteServices(
        ObjectStore store, Executor readers, Scheduler timers, Clock clock, RemoteErrorLog errorLog) {}
