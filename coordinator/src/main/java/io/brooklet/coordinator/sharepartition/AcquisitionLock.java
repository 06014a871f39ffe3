package io.brooklet.coordinator.sharepartition;

/** A member's lock on the records of one fetch or renewal. The object is also the key of its timer. */
final class AcquisitionLock {
    /** The lock of a record that is not acquired. No member id is empty. */
    static final AcquisitionLock NONE = new AcquisitionLock("");

    final String memberId;

    AcquisitionLock(String memberId) {
        this.memberId = memberId;
    }
}
