package io.brooklet.coordinator.sharepartition;

/** A member's hold on records, from one fetch or renewal. The object is also the key of its timer. */
final class AcquisitionLock {
    /** What a record that nobody holds has. No member's id is empty. */
    static final AcquisitionLock NONE = new AcquisitionLock("");

    final String memberId;

    AcquisitionLock(String memberId) {
        this.memberId = memberId;
    }
}
