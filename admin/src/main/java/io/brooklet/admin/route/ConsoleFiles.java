package io.brooklet.admin.route;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.brooklet.admin.http.HttpReply;
import io.brooklet.admin.http.Route;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.wire.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The files in the jar that are served as they are: the console, and the description of the routes. */
final class ConsoleFiles {
    private static final Pattern CONSOLE_FILE = Pattern.compile("console(/[a-z][a-z-]*)+\\.[a-z]+");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "svg", "image/svg+xml",
            "yaml", "application/yaml");

    private ConsoleFiles() {}

    static List<Route> routes() {
        List<String> none = List.of();
        return List.of(
                Route.of("GET", "/", none, (path, query) -> consoleFile("console/index.html"))
                        .withoutToken(),
                Route.of(
                                "GET",
                                "/console/{file...}",
                                none,
                                (path, query) -> consoleFile("console/" + path.text("file")))
                        .withoutToken(),
                Route.get("/openapi.yaml", none, (path, query) -> requireNonNull(read("openapi.yaml"))));
    }

    private static HttpReply consoleFile(String name) {
        HttpReply file = name.length() < 100 && CONSOLE_FILE.matcher(name).matches() ? read(name) : null;
        if (file == null) {
            throw OperationException.unknown("file", "The console has no file " + Printable.of(name) + ".");
        }
        return file;
    }

    private static @Nullable HttpReply read(String name) {
        String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
        try (InputStream in = ConsoleFiles.class.getResourceAsStream(name)) {
            return in == null || type == null ? null : new HttpReply(200, type, new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
