package io.brooklet.cli;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Implements {@code --exit-with-parent}: exits this JVM when the process that started it ends. */
record ParentWatch(long parentPid) {
    private static final long CHECK_MS = 200;

    /** The launcher script passes the parent's pid, since the parent may have exited while it was building. */
    static ParentWatch begin() {
        return new ParentWatch(Long.getLong("brooklet.parent.pid", currentParentPid()));
    }

    /** Has this process exit once the parent has gone. It watches on a thread of its own, since a start may wait for other nodes without limit. */
    void exitAtEnd() {
        Runnable watch = () -> {
            awaitEnd();
            System.exit(Main.OK);
        };
        var thread = new Thread(watch, "brooklet-parent-watch");
        thread.setDaemon(true);
        thread.start();
    }

    /** Polls, as Java gets no signal. An orphan is reparented at once, even before its parent is reaped. */
    private void awaitEnd() {
        while (parentPid >= 0 && currentParentPid() == parentPid) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CHECK_MS));
        }
    }

    private static long currentParentPid() {
        return ProcessHandle.current()
                .parent()
                .filter(ProcessHandle::isAlive)
                .map(ProcessHandle::pid)
                .orElse(-1L);
    }
}
