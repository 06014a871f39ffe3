package io.brooklet.coordinator.delivery;

/**
 * How far a share group has got in a partition. Both are -1 until its first fetch.
 *
 * @param lag how many records at or after the start are not finished
 */
public record Standing(long startOffset, long lag) {
    public static final Standing NOT_BEGUN = new Standing(-1, -1);
}
