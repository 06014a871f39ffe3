package io.brooklet.compat.history;

import java.util.Optional;
import org.apache.kafka.common.protocol.ApiMessage;

/** Makes a sound broker look like one with a bug, by changing the workload's messages in the proxy. */
interface Tampering {
    Tampering NONE = (client, message) -> false;

    /** Changes a request or a reply in place, and says whether it did. */
    boolean alter(String client, ApiMessage message);

    /** A reply to give without asking the broker. */
    default Optional<ApiMessage> answer(ApiMessage request) {
        return Optional.empty();
    }
}
