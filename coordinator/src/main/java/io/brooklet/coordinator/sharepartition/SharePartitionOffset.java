package io.brooklet.coordinator.sharepartition;

/**
 * How far a share group has got in a partition. Both are -1 until its first fetch.
 *
 * @param lag how many records at or after the start are not finished
 */
public record SharePartitionOffset(long startOffset, long lag) {
    public static final SharePartitionOffset NOT_BEGUN = new SharePartitionOffset(-1, -1);
}
