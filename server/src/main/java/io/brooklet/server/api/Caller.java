package io.brooklet.server.api;

import io.brooklet.server.settings.Endpoint;
import io.brooklet.time.Scheduler;
import java.net.InetSocketAddress;

/** The connection that a request came in on. */
public record Caller(String listener, InetSocketAddress remote, Scheduler eventLoop) {

    /** The client's address as Kafka shows it in a group's description. */
    public String host() {
        return "/" + remote.getAddress().getHostAddress();
    }

    public Endpoint address() {
        return new Endpoint(remote.getAddress().getHostAddress(), remote.getPort());
    }
}
