package io.brooklet.coordinator.delivery;

/** A member's hold on records, from one fetch or renewal. The object is also the key of its timer. */
final class Lock {
    /** What a record that nobody holds has. No member's id is empty. */
    static final Lock NONE = new Lock("");

    final String memberId;

    Lock(String memberId) {
        this.memberId = memberId;
    }
}
