package io.brooklet.time;

/** Wall time, and the age of things that were stamped with it. */
public interface Clock {
    Clock SYSTEM = System::currentTimeMillis;

    /** Milliseconds since the Unix epoch. */
    long wallMs();

    /** How old something stamped at the given wall time is now. Negative for a stamp in the future. */
    default long ageMs(long stampMs) {
        return wallMs() - stampMs;
    }
}
