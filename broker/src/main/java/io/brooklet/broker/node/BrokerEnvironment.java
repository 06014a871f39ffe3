package io.brooklet.broker.node;

import io.brooklet.broker.settings.BrokerSetting;
import io.brooklet.broker.settings.BrokerSettings;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.time.Clock;
import io.brooklet.wire.Uuid;
import java.nio.file.Path;
import java.util.Random;
import java.util.random.RandomGenerator;

/**
 * The disk, clock and randomness that a broker uses, which a test can replace.
 *
 * @param random must be safe for any thread
 */
public record BrokerEnvironment(Disk disk, Clock clock, RandomGenerator random) {

    public static BrokerEnvironment real(BrokerSettings settings) {
        Disk disk = settings.flag(BrokerSetting.EPHEMERAL) ? LocalDisk.ephemeral() : LocalDisk.durable();
        // Ids must be unique, not secret, and a SecureRandom takes tens of milliseconds to set up.
        return new BrokerEnvironment(
                disk, Clock.SYSTEM, new Random(System.nanoTime() ^ (System.currentTimeMillis() << 16)));
    }

    /** A new name in the system's temporary folder. */
    public Path temporaryPath() {
        return Path.of(System.getProperty("java.io.tmpdir"), "brooklet-" + Uuid.random(random))
                .toAbsolutePath();
    }
}
