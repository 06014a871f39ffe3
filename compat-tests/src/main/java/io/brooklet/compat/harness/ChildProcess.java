package io.brooklet.compat.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A process that ends on close, or at the latest with this JVM. */
final class ChildProcess implements AutoCloseable {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private final Process process;

    ChildProcess(ProcessBuilder builder) throws IOException {
        process = builder.start();
        try {
            Reaper.watch(process.pid());
            process.getOutputStream().close();
        } catch (IOException e) {
            process.destroyForcibly();
            throw e;
        }
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    boolean exitsWithin(Duration limit) throws InterruptedException {
        return process.waitFor(limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    int awaitExit(Duration limit) throws InterruptedException {
        if (!exitsWithin(limit)) {
            throw new IllegalStateException(
                    "Process " + process.pid() + " was still running after " + limit.toSeconds() + " s.");
        }
        return process.exitValue();
    }

    /** Sends SIGTERM. */
    void terminate() {
        process.destroy();
    }

    /** Sends SIGKILL and waits for the end. */
    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly().onExit().join();
    }
}
