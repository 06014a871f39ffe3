package io.brooklet.compat.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A tiny process that kills this JVM's children when its standard input ends. That happens however this JVM dies, which
 * a shutdown hook cannot promise.
 */
final class Reaper {
    private static @Nullable Process reaper;

    private Reaper() {}

    /** Starts the reaper now, so that its start is no part of a measurement. */
    static synchronized Process start() throws IOException {
        if (reaper == null) {
            reaper = new ProcessBuilder(
                            ChildProcess.JAVA,
                            "-Xint",
                            "-Xmx16m",
                            "-XX:+UseSerialGC",
                            "-cp",
                            Checkout.codeLocation().toString(),
                            Reaper.class.getName())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        }
        return reaper;
    }

    static synchronized void watch(long pid) throws IOException {
        OutputStream pids = start().getOutputStream();
        pids.write((pid + "\n").getBytes(UTF_8));
        pids.flush();
    }

    public static void main(String[] arguments) {
        // A handle remembers its process's start time, so a process id that has been reused is left alone.
        List<ProcessHandle> children = new ArrayList<>();
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
                .lines()
                .forEach(pid -> ProcessHandle.of(Long.parseLong(pid)).ifPresent(children::add));
        children.forEach(ProcessHandle::destroyForcibly);
    }
}
