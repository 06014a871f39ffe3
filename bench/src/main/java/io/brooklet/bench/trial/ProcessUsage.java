package io.brooklet.bench.trial;

import io.brooklet.compat.harness.ToolRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A process's CPU time, resident memory, open handles and threads, as the operating system reports them. */
public record ProcessUsage(ProcessHandle process) {
    private static final Pattern RESIDENT = Pattern.compile("(?m)^VmRSS:\\s+(\\d+) kB$");
    private static final int KIB = 1024;
    private static final Duration GLANCE = Duration.ofMillis(100);
    private static final int MAX_GLANCES = 50;

    /** User and system time of all its threads. */
    public Duration cpu() {
        return process.info()
                .totalCpuDuration()
                .orElseThrow(
                        () -> new IllegalStateException("Cannot read the CPU time of process " + process.pid() + "."));
    }

    /** Waits, for a few seconds at most, until the process is all but idle. A JVM goes on compiling after its work is done. */
    public void awaitIdle() throws InterruptedException {
        for (int glance = 0; glance < MAX_GLANCES; glance++) {
            Duration before = cpu();
            Thread.sleep(GLANCE.toMillis());
            if (cpu().minus(before).compareTo(GLANCE.dividedBy(10)) <= 0) {
                return;
            }
        }
    }

    public long residentBytes() throws IOException, InterruptedException {
        String pid = Long.toString(process.pid());
        Path status = Path.of("/proc", pid, "status");
        if (Files.exists(status)) {
            return residentBytesIn(Files.readString(status));
        }
        return KIB
                * Long.parseLong(ToolRun.of(List.of("ps", "-o", "rss=", "-p", pid))
                        .outputOrThrow()
                        .strip());
    }

    /** Open files and sockets. Only Linux tells. */
    public long handles() throws IOException {
        return entriesOf("fd");
    }

    /** Only Linux tells. */
    public long threads() throws IOException {
        return entriesOf("task");
    }

    private long entriesOf(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc", Long.toString(process.pid()), folder))) {
            return entries.count();
        }
    }

    static long residentBytesIn(String procStatus) {
        Matcher line = RESIDENT.matcher(procStatus);
        if (!line.find()) {
            throw new IllegalStateException("The process has no resident memory, so it has ended.");
        }
        return KIB * Long.parseLong(line.group(1));
    }
}
