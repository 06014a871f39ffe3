package io.brooklet.coordinator.classic;

/** The state of a classic group. */
enum ClassicGroupState {
    EMPTY("Empty"),
    PREPARING_REBALANCE("PreparingRebalance"),
    COMPLETING_REBALANCE("CompletingRebalance"),
    STABLE("Stable");

    private final String title;

    ClassicGroupState(String title) {
        this.title = title;
    }

    /** The name that Kafka's APIs use. */
    String title() {
        return title;
    }
}
