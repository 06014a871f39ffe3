package io.brooklet.bench.trial;

import io.brooklet.compat.harness.Checkout;
import io.brooklet.compat.harness.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Launches kfake, franz-go's broker, with a data folder. Its only Kafka setting is syncing each batch. */
public record KfakeLauncher() implements Launcher {
    private static final Path PROGRAM = Checkout.root().resolve("bench/target/kfake");

    public static boolean isBuilt() {
        return Files.exists(PROGRAM);
    }

    @Override
    public ProcessBuilder prepare(Path settingsFile, Path dataFolder, int port, Map<String, String> settings) {
        boolean sync = settings.equals(RawProduce.SYNC_EACH);
        if (!sync && !settings.isEmpty()) {
            throw new IllegalArgumentException("kfake cannot be given " + settings + ".");
        }
        return new ProcessBuilder(PROGRAM.toString(), "-port=" + port, "-data-dir=" + dataFolder, "-sync=" + sync);
    }
}
