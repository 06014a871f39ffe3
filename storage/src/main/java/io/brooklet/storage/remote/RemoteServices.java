package io.brooklet.storage.remote;

import io.brooklet.time.Clock;
import io.brooklet.time.Scheduler;
import java.util.concurrent.Executor;

/**
 * What reading the remote tier takes.
 *
 * @param readers runs the requests to the store, several at a time
 */
public record RemoteServices(
        ObjectStore store, Executor readers, Scheduler timers, Clock clock, RemoteErrorLog complaints) {}
