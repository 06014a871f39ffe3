package io.brooklet.bench.trial;

import io.brooklet.compat.harness.BrokerProcess;
import io.brooklet.compat.harness.BrookletLauncher;
import io.brooklet.compat.harness.Checkout;
import io.brooklet.compat.harness.FreePorts;
import io.brooklet.compat.harness.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** Launches {@code bin/brooklet} with its class data sharing (CDS) archive ready. The archive is in the build folder, not the user's. */
record CdsBrookletLauncher() implements Launcher {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final Duration RETRY_INTERVAL = Duration.ofSeconds(8);

    private static boolean cached;

    @Override
    public ProcessBuilder prepare(Path settingsFile, Path dataFolder, int port, Map<String, String> settings)
            throws IOException, InterruptedException {
        awaitCache();
        return command(settingsFile, dataFolder, port, settings);
    }

    private static ProcessBuilder command(Path settingsFile, Path dataFolder, int port, Map<String, String> settings)
            throws IOException {
        ProcessBuilder builder = BrookletLauncher.script().prepare(settingsFile, dataFolder, port, settings);
        builder.environment().put("XDG_CACHE_HOME", cacheFolder());
        return builder;
    }

    static String cacheFolder() {
        return Checkout.built("bench/target").toString();
    }

    /** A start sets off the training, which must not run beside a measurement. */
    private static synchronized void awaitCache() throws IOException, InterruptedException {
        long startNanos = System.nanoTime();
        while (!cached) {
            try (var broker = BrokerProcess.prepare(CdsBrookletLauncher::command, FreePorts.next(), Map.of())) {
                broker.start();
                cached = broker.handle().info().commandLine().orElse("").contains("-XX:SharedArchiveFile");
            }
            if (!cached) {
                if (System.nanoTime() - startNanos > TIMEOUT.toNanos()) {
                    throw new IllegalStateException("bin/brooklet made no class cache. Look in bench/target/brooklet.");
                }
                Thread.sleep(RETRY_INTERVAL.toMillis());
            }
        }
    }
}
