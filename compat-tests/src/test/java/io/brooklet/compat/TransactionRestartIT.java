package io.brooklet.compat;

import org.junit.jupiter.api.Tag;

/** Transactions across a clean stop, after which a broker trusts its snapshots and indexes. */
@Tag("full")
class TransactionRestartIT extends TransactionRecoveryScenario {
    @Override
    void bringDown() throws Exception {
        broker.stop();
    }
}
