package io.brooklet.broker.extension;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Function;

/**
 * Loads an optional extension from the class path, or else from its jar. The jars are kept off the class path, because
 * opening them would slow down every start.
 */
public final class Extensions {
    private static final Map<Class<?>, Object> LOADED = new HashMap<>();

    private Extensions() {}

    /** {@code refusal} makes the message for a jar that is missing. */
    public static synchronized <T> T load(Class<T> type, String jarName, Function<Path, String> refusal)
            throws IOException {
        if (!LOADED.containsKey(type)) {
            Path jar = ownJar().resolveSibling("extensions").resolve(jarName);
            var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, Extensions.class.getClassLoader());
            LOADED.put(
                    type,
                    ServiceLoader.load(type, loader)
                            .findFirst()
                            .orElseThrow(() -> new IOException(refusal.apply(jar))));
        }
        return type.cast(requireNonNull(LOADED.get(type)));
    }

    private static Path ownJar() throws IOException {
        try {
            return Path.of(Extensions.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IOException("Brooklet cannot tell which directory it is installed in.", e);
        }
    }
}
