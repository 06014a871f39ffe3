package io.brooklet.coordinator.classic;

/** Where a group stands. */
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
