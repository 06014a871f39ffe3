package io.brooklet.coordinator.policy;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The type of resource that an ACL applies to. The codes are the protocol's, and are stored. */
public enum ResourceType {
    TOPIC(2),
    GROUP(3),
    CLUSTER(4),
    TRANSACTIONAL_ID(5),
    DELEGATION_TOKEN(6),
    USER(7);

    /** The name of the one resource of the type {@link #CLUSTER}. */
    public static final String CLUSTER_NAME = "kafka-cluster";

    private final byte code;

    ResourceType(int code) {
        this.code = (byte) code;
    }

    public static @Nullable ResourceType of(byte code) {
        return Arrays.stream(values())
                .filter(each -> each.code == code)
                .findFirst()
                .orElse(null);
    }

    public byte code() {
        return code;
    }
}
