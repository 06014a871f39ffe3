package io.brooklet.storage.verify;

/**
 * Offsets whose batches are damaged or missing.
 *
 * @param segment the base offset of the segment that held them
 * @param start where in its file they began
 * @param end where the damaged bytes end, which is {@code start} if the bytes are missing
 */
record LostRange(long segment, int start, int end, long firstOffset, long endOffset) {
    boolean contains(long offset) {
        return offset >= firstOffset && offset < endOffset;
    }

    /** Describes a range of offsets for a message. */
    static String describe(long firstOffset, long endOffset) {
        if (endOffset <= firstOffset) {
            return "offsets from " + firstOffset + " on, if any";
        }
        return endOffset == firstOffset + 1
                ? "offset " + firstOffset
                : "offsets " + firstOffset + " to " + (endOffset - 1);
    }
}
