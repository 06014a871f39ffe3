package io.brooklet.compat.matrix.driver;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Properties;

/** The version of the kafka-clients on the class path. */
final class Release {
    static final class Lacks extends RuntimeException {
        Lacks(String reason) {
            super(reason);
        }
    }

    static final String VERSION = readVersion();

    private Release() {}

    private static String readVersion() {
        try (InputStream file = Release.class.getResourceAsStream("/kafka/kafka-version.properties")) {
            var properties = new Properties();
            properties.load(file);
            return properties.getProperty("version");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static boolean isAtLeast(int major, int minor) {
        String[] parts = VERSION.split("\\.");
        int[] own = {Integer.parseInt(parts[0]), Integer.parseInt(parts[1])};
        return Arrays.compare(own, new int[] {major, minor}) >= 0;
    }

    static void require(int major, int minor) {
        if (!isAtLeast(major, minor)) {
            throw new Lacks("new in " + major + "." + minor);
        }
    }
}
