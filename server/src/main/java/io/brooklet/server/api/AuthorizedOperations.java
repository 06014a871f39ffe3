package io.brooklet.server.api;

/** What a client may do to a resource, one bit for each ACL operation. With no ACLs, that is everything that applies. */
public enum AuthorizedOperations {
    TOPIC(Bits.READ | Bits.WRITE | Bits.CREATE | Bits.DELETE | Bits.ALTER | Bits.DESCRIBE | Bits.CONFIGS),
    GROUP(Bits.READ | Bits.DELETE | Bits.DESCRIBE | Bits.CONFIGS),
    CLUSTER(Bits.CREATE | Bits.ALTER | Bits.DESCRIBE | Bits.CLUSTER_ACTION | Bits.CONFIGS | Bits.IDEMPOTENT_WRITE);

    private static final int NOT_ASKED = Integer.MIN_VALUE;

    private final int bits;

    AuthorizedOperations(int bits) {
        this.bits = bits;
    }

    public int ifAsked(boolean asked) {
        return asked ? bits : NOT_ASKED;
    }

    private static final class Bits {
        static final int READ = 1 << 3;
        static final int WRITE = 1 << 4;
        static final int CREATE = 1 << 5;
        static final int DELETE = 1 << 6;
        static final int ALTER = 1 << 7;
        static final int DESCRIBE = 1 << 8;
        static final int CLUSTER_ACTION = 1 << 9;
        static final int CONFIGS = (1 << 10) | (1 << 11);
        static final int IDEMPOTENT_WRITE = 1 << 12;
    }
}
