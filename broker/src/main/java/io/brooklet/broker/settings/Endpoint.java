package io.brooklet.broker.settings;

/** A host and a port. The host is a name or a literal address without brackets, and is empty for "every interface". */
public record Endpoint(String host, int port) {
    public Endpoint withPort(int newPort) {
        return new Endpoint(host, newPort);
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
