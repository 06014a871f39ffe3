package io.brooklet.time;

/** Wall time, and the age of things that were stamped with it. */
public interface Clock {
    Clock SYSTEM = System::currentTimeMillis;

    /** Milliseconds since the Unix epoch. */
    long wallMs();

    /** How old something is now that the broker stamped at the given wall time. */
    default long ageMs(long stampMs) {
        return ageMs(stampMs, stampMs);
    }

    /** How old something is now that bears a client's stamp, and was stored at the other time. Negative for a stamp in the future. */
    default long ageMs(long stampMs, long storedMs) {
        return wallMs() - stampMs;
    }
}
