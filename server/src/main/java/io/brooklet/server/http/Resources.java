package io.brooklet.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.server.network.HttpAnswer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files in the jar that are served as they are: the console, and the description of the routes. */
final class Resources {
    private static final Pattern CONSOLE_FILE = Pattern.compile("console(/[a-z][a-z-]*)+\\.[a-z]+");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml",
            "yaml", "application/yaml");

    private Resources() {}

    /** Null if the console has no file at that path. */
    static @Nullable HttpAnswer ofConsole(List<String> path) {
        String name = path.equals(List.of("")) ? "console/index.html" : String.join("/", path);
        return name.length() < 100 && CONSOLE_FILE.matcher(name).matches() ? read(name) : null;
    }

    static HttpAnswer description() {
        return requireNonNull(read("openapi.yaml"));
    }

    private static @Nullable HttpAnswer read(String name) {
        String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
        try (InputStream in = Resources.class.getResourceAsStream(name)) {
            return in == null || type == null ? null : new HttpAnswer(200, type, new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
