package io.brooklet.compat.history;

import org.apache.kafka.common.message.ApiVersionsResponseData;
import org.apache.kafka.common.protocol.ApiMessage;

/** The two transaction protocols. A client's name says which one the proxy lets it discover. */
enum Protocol {
    ORIGINAL("-original"),
    VERSION_2("-v2");

    private static final int FIRST_END_TXN_OF_VERSION_2 = 5;

    private final String suffix;

    Protocol(String suffix) {
        this.suffix = suffix;
    }

    String name(String role) {
        return role + suffix;
    }

    static Protocol ofClient(String clientId) {
        return clientId.endsWith(ORIGINAL.suffix) ? ORIGINAL : VERSION_2;
    }

    static Protocol ofEndTxn(int version) {
        return version < FIRST_END_TXN_OF_VERSION_2 ? ORIGINAL : VERSION_2;
    }

    /** A client that does not see the finalized feature keeps to the original protocol. */
    static boolean hideVersion2(String clientId, ApiMessage message) {
        return ofClient(clientId) == ORIGINAL
                && message instanceof ApiVersionsResponseData reply
                && reply.finalizedFeatures().removeIf(feature -> feature.name().equals("transaction.version"));
    }
}
