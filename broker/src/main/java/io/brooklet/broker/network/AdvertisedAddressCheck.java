package io.brooklet.broker.network;

import io.brooklet.coordinator.policy.HostAddresses;
import io.brooklet.time.SharedThreadPool;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Warns once if a listener advertises an address that its clients probably cannot reach. */
final class AdvertisedAddressCheck {
    private static final Logger LOG = LoggerFactory.getLogger(AdvertisedAddressCheck.class);

    private final String listener;
    private final String host;
    private final AtomicBoolean lookedUp = new AtomicBoolean();
    private final AtomicBoolean given = new AtomicBoolean();

    /** {@code host} is the one that the listener advertises. */
    AdvertisedAddressCheck(String listener, String host) {
        this.host = host;
        this.listener = listener;
    }

    /** A name is looked up on a thread of its own, since that can take seconds. */
    void onClient(InetAddress from) {

        if (isLoopback(host) || HostAddresses.literal(host) != null) {
            give(problemFor(from, host, /* resolves= */ true));
        } else if (lookedUp.compareAndSet(false, true)) {
            SharedThreadPool.start("brooklet-lookup", () -> give(problemFor(from, host, resolves(host))));
        }
    }

    /** What may keep the client from reaching the host, as words that follow the address, or null if nothing shows. */
    static @Nullable String problemFor(InetAddress client, String host, boolean resolves) {
        if (!resolves) {
            return "which does not resolve here";
        }
        return isLoopback(host) && !client.isLoopbackAddress()
                ? "which means their own machine, although a client came from " + client.getHostAddress()
                : null;
    }

    private void give(@Nullable String problem) {
        if (problem != null && given.compareAndSet(false, true)) {
            LOG.warn(
                    "Clients of the listener {} are told to connect to {}, {}. If they cannot, give {} an address that they"
                            + " can reach in advertised.listeners.",
                    listener,
                    host,
                    problem,
                    listener);
        }
    }

    private static boolean isLoopback(String host) {
        return host.equals("localhost") || host.startsWith("127.") || host.equals("::1");
    }

    private static boolean resolves(String host) {
        try {
            return InetAddress.getAllByName(host).length > 0;
        } catch (UnknownHostException e) {
            return false;
        }
    }
}
