package io.brooklet.compat;

import io.brooklet.compat.fixture.NumberedRecords;
import io.brooklet.compat.fixture.RawPartition;
import io.brooklet.compat.fixture.RawShareGroup;
import io.brooklet.compat.fixture.ShareSession;
import io.brooklet.compat.fixture.Topic;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;

/** The base of scenarios about one share group. Tests that only read a topic share it, as Kafka is slow to create one. */
abstract class ShareScenario extends Scenario {
    private static final Map<String, Topic> SHARED_TOPICS = new HashMap<>();

    RawShareGroup group;

    @BeforeEach
    final void nameGroup() {
        group = RawShareGroup.create(wire);
    }

    /** A topic that no test may change. Each partition has {@link NumberedRecords} in batches of these sizes. */
    final Topic sharedTopic(int partitions, int... batchSizes) {
        return SHARED_TOPICS.computeIfAbsent(kind + " " + partitions + Arrays.toString(batchSizes), unused -> {
            Topic topic = topics.create(partitions);
            for (int index = 0; index < partitions; index++) {
                NumberedRecords.append(new RawPartition(wire, topic, index), batchSizes);
            }
            return topic;
        });
    }

    final RawPartition sharedLog(int... batchSizes) {
        return new RawPartition(wire, sharedTopic(1, batchSizes), 0);
    }

    /** Makes the group start at the partition's first offset. */
    final RawPartition queue(RawPartition partition) {
        group.startAt(partition, 0);
        return partition;
    }

    /** A session on a connection of its own. Its first fetch opens it, and needs no heartbeat before. */
    final ShareSession newSession(RawPartition partition) {
        return new ShareSession(connect(), group, partition);
    }
}
