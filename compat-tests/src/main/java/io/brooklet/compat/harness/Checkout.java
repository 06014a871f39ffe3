package io.brooklet.compat.harness;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds files in the source tree that this class was built in. */
public final class Checkout {
    private Checkout() {}

    public static Path root() {
        Path code = codeLocation();
        for (Path folder = code; folder != null; folder = folder.getParent()) {
            if (Files.isDirectory(folder.resolve("compat-tests/src/classpaths"))) {
                return folder;
            }
        }
        throw new IllegalStateException(code + " is not inside a Brooklet checkout.");
    }

    /** A file that the build makes, by its path from the root. */
    public static Path built(String path) {
        Path file = root().resolve(path);
        if (!Files.exists(file)) {
            throw new IllegalStateException(
                    file + " is missing. Build it with: mvn package -Pfull -Dquick -DskipTests");
        }
        return file;
    }

    static Path codeLocation() {
        try {
            return Path.of(Checkout.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
