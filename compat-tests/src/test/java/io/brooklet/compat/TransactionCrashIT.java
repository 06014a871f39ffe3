package io.brooklet.compat;

import org.junit.jupiter.api.Tag;

/** Transactions across a kill, after which a broker rebuilds them from its logs. */
@Tag("full")
class TransactionCrashIT extends TransactionRecoveryScenario {
    @Override
    void bringDown() {
        broker.kill();
    }
}
