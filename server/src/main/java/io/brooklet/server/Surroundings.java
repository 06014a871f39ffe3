package io.brooklet.server;

import io.brooklet.server.settings.BrokerSetting;
import io.brooklet.server.settings.BrokerSettings;
import io.brooklet.storage.disk.Disk;
import io.brooklet.storage.disk.LocalDisk;
import io.brooklet.time.Clock;
import java.util.Random;
import java.util.random.RandomGenerator;

/**
 * What a broker takes from the world, so that a test can give it something else.
 *
 * @param random must be safe for any thread
 */
public record Surroundings(Disk disk, Clock clock, RandomGenerator random) {

    public static Surroundings real(BrokerSettings settings) {
        Disk disk = settings.flag(BrokerSetting.EPHEMERAL) ? LocalDisk.ephemeral() : LocalDisk.durable();
        // Ids must be unique, not secret, and a SecureRandom takes tens of milliseconds to set up.
        return new Surroundings(disk, Clock.SYSTEM, new Random(System.nanoTime() ^ (System.currentTimeMillis() << 16)));
    }
}
