package io.brooklet.cli.client;

import java.util.Set;
import org.apache.kafka.common.IsolationLevel;
import org.jspecify.annotations.Nullable;

/**
 * What to read.
 *
 * @param partitions none means all, with those that are added later
 * @param from null means the beginning, or the end if the connection's {@code auto.offset.reset} is {@code latest}. A
 *     group starts there only where it has no offset
 * @param group null leaves it to the connection's {@code group.id}, and without that nothing is committed
 * @param isolation null leaves it to the connection's {@code isolation.level}
 * @param untilEnd stops at the offsets where the partitions ended when the reading began
 */
public record ReadOptions(
        String topic,
        Set<Integer> partitions,
        @Nullable ReadPosition from,
        @Nullable String group,
        @Nullable IsolationLevel isolation,
        long maxRecords,
        boolean untilEnd) {}
