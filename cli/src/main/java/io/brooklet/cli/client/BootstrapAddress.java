package io.brooklet.cli.client;

import io.brooklet.wire.Printable;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One {@code host:port} entry of {@code bootstrap.servers}. */
record BootstrapAddress(String host, int port) {
    private static final Pattern FORM = Pattern.compile("(?:\\w+://)?\\[?([\\w.:%-]*?)]?:(\\d{1,5})");
    private static final int MAX_PORT = 65_535;

    /** Reads the value of {@code bootstrap.servers}. As for Kafka's clients, a port with no host is this machine's. */
    static List<BootstrapAddress> parseAll(String list) {
        return Stream.of(list.split(",", -1)).map(each -> parse(each.strip())).toList();
    }

    private static BootstrapAddress parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > MAX_PORT) {
            throw ClientFailure.badUsage(
                    Printable.of(text) + " is not a broker's address: write HOST:PORT, such as localhost:9092.");
        }
        return new BootstrapAddress(
                parts.group(1).isEmpty() ? "localhost" : parts.group(1), Integer.parseInt(parts.group(2)));
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
