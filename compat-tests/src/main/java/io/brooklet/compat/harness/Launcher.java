package io.brooklet.compat.harness;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Knows how one kind of broker is configured and started. */
public interface Launcher {
    /**
     * Does whatever comes before a broker's first start.
     *
     * @param settingsFile where to write the settings
     * @param settings overrides under Kafka's names; a {@code listeners} value must include the given port
     * @return the command for every start
     */
    ProcessBuilder prepare(Path settingsFile, Path dataFolder, int port, Map<String, String> settings)
            throws IOException, InterruptedException;
}
