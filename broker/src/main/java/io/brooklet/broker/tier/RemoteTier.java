package io.brooklet.broker.tier;

import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.storage.remote.ObjectStore;
import io.brooklet.storage.remote.RemoteErrorLog;
import io.brooklet.storage.remote.RemoteReader;
import io.brooklet.storage.remote.RemoteServices;
import io.brooklet.time.Clock;
import io.brooklet.time.Scheduler;
import java.io.Closeable;
import java.io.IOException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** A node's connection to the remote tier: the object store, the reader threads and the chunk cache. */
public final class RemoteTier implements Closeable {

    private static final int READER_THREADS = 10;
    private static final long READER_IDLE_SECONDS = 30;

    private final ObjectStore store;
    private final RemoteErrorLog errorLog;
    private final ThreadPoolExecutor readers;
    private final RemoteReader reader;

    public RemoteTier(BrokerSettings settings, Scheduler timers, Clock clock) throws IOException {
        store = ObjectStores.open(settings);
        errorLog = new RemoteErrorLog(clock);
        // The cache bounds the queue. After the close, a request runs on its caller, and fails at once.
        readers = new ThreadPoolExecutor(
                READER_THREADS,
                READER_THREADS,
                READER_IDLE_SECONDS,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                RemoteTier::newReader,
                (request, closed) -> request.run());
        readers.allowCoreThreadTimeOut(true);
        reader = new RemoteReader(
                new RemoteServices(store, readers, timers, clock, errorLog),
                settings.number(BrokerSetting.REMOTE_CACHE_BYTES));
    }

    public RemoteReader reader() {
        return reader;
    }

    public RemoteErrorLog errorLog() {
        return errorLog;
    }

    ObjectStore store() {
        return store;
    }

    /** Breaks off the requests that are under way. A second call does nothing. */
    @Override
    public void close() throws IOException {
        readers.shutdown();
        store.close();
    }

    private static Thread newReader(Runnable work) {
        var thread = new Thread(work, "brooklet-remote-reader");
        thread.setDaemon(true);
        return thread;
    }
}
