package io.brooklet.admin.operation;

import io.brooklet.admin.inspect.GroupDetail;
import io.brooklet.admin.inspect.GroupLag;
import io.brooklet.admin.inspect.OpenTransaction;
import io.brooklet.coordinator.group.GroupView;
import io.brooklet.wire.Printable;
import io.brooklet.wire.TopicPartition;
import java.util.List;

/** What a coordinator can be asked. Each query goes to the leader of a partition of the coordinator's internal topic. */
final class CoordinatorQueries {
    private CoordinatorQueries() {}

    record ListGroups(TopicPartition id) implements LeaderQuery<List<GroupView>> {
        @Override
        public List<GroupView> answer(Leaders here) {
            return Await.valueOf(
                    coordinating(here, id).node().coordinators().groups().views(id.partition()));
        }
    }

    record ListTransactions(TopicPartition id) implements LeaderQuery<List<OpenTransaction>> {
        @Override
        public List<OpenTransaction> answer(Leaders here) {
            AdminOperations operations = coordinating(here, id);
            return Await.valueOf(OpenTransaction.in(
                    id.partition(),
                    operations.node().coordinators().transactions(),
                    operations.instance().clock()));
        }
    }

    record DescribeGroup(TopicPartition id, String groupId) implements LeaderQuery<GroupDetail> {
        @Override
        public GroupDetail answer(Leaders here) {
            GroupView view = new ListGroups(id)
                    .answer(here).stream()
                            .filter(each -> each.id().equals(groupId))
                            .findFirst()
                            .orElseThrow(() -> OperationException.unknown(
                                    "group", "There is no group " + Printable.of(groupId) + "."));
            ClusterGroups groups = here.operations().groups();
            List<GroupLag> lags = groups.lagsOf(List.of(view));
            GroupLag lag = lags.get(0);
            return GroupDetail.of(
                    lag,
                    groups.blockingProducersOf(lags),
                    here.operations()
                            .groupAdmin()
                            .pendingCommits(groupId, lag.partitions().keySet()));
        }
    }

    record ResetOffsets(TopicPartition id, String groupId, OffsetReset reset)
            implements LeaderQuery<List<OffsetReset.Move>> {
        @Override
        public List<OffsetReset.Move> answer(Leaders here) {
            return reset.apply(here.operations().groupAdmin(), groupId);
        }
    }

    record DeleteGroup(TopicPartition id, String groupId) implements LeaderQuery<Boolean> {
        @Override
        public Boolean answer(Leaders here) {
            here.operations().groupAdmin().delete(groupId);
            return true;
        }
    }

    private static AdminOperations coordinating(Leaders here, TopicPartition id) {
        here.partition(id); // Refuses one that this node does not lead.
        return here.operations();
    }
}
