package io.brooklet.coordinator.sharepartition;

/**
 * A share-partition's start offset and lag. Both are -1 until the group's first fetch.
 *
 * @param lag how many records at or after the start offset are not finished
 */
public record SharePartitionOffset(long startOffset, long lag) {
    public static final SharePartitionOffset NOT_BEGUN = new SharePartitionOffset(-1, -1);
}
