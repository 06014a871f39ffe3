package io.brooklet.bench.trial;

import io.brooklet.compat.harness.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Starts either broker with a heap of 128 MB. */
record SmallHeap(Launcher usual) implements Launcher {
    private static final String SIZE = "128m";

    @Override
    public ProcessBuilder prepare(Path settingsFile, Path dataFolder, int port, Map<String, String> settings)
            throws IOException, InterruptedException {
        ProcessBuilder builder = usual.prepare(settingsFile, dataFolder, port, settings);
        // Kafka's heap is set on its command line, and Brooklet's by a variable that its script reads.
        builder.command(builder.command().stream()
                .map(word -> word.matches("-Xm[sx].*") ? word.substring(0, 4) + SIZE : word)
                .toList());
        builder.environment().merge("BROOKLET_OPTS", "-Xmx" + SIZE, (given, limit) -> given + " " + limit);
        return builder;
    }
}
