package io.brooklet.coordinator.policy;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What an ACL allows or denies. The codes are the protocol's, and are stored. */
public enum AclOperation {
    ALL(2),
    READ(3),
    WRITE(4),
    CREATE(5),
    DELETE(6),
    ALTER(7),
    DESCRIBE(8),
    CLUSTER_ACTION(9),
    DESCRIBE_CONFIGS(10),
    ALTER_CONFIGS(11),
    IDEMPOTENT_WRITE(12),
    CREATE_TOKENS(13),
    DESCRIBE_TOKENS(14),
    TWO_PHASE_COMMIT(15);

    private final byte code;

    AclOperation(int code) {
        this.code = (byte) code;
    }

    public static @Nullable AclOperation of(byte code) {
        return Arrays.stream(values())
                .filter(each -> each.code == code)
                .findFirst()
                .orElse(null);
    }

    public byte code() {
        return code;
    }

    /** Whether allowing this operation also allows the other, as READ allows DESCRIBE. A denial implies nothing. */
    boolean allowingImplies(AclOperation other) {
        return switch (this) {
            case READ, WRITE, DELETE, ALTER -> other == DESCRIBE;
            case ALTER_CONFIGS -> other == DESCRIBE_CONFIGS;
            default -> false;
        };
    }
}
