package io.brooklet.cli;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits for the end of the process that started this one. */
record ParentWatch(long parentPid) {
    private static final long CHECK_MS = 200;

    /** The launcher says who that is, since it may have gone during a build. */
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

    /** Java has no signal for it. An orphan gets another parent at once, even while the dead one has not been reaped. */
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
