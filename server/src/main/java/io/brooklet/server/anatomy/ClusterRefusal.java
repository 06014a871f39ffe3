package io.brooklet.server.anatomy;

import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Message;
import io.brooklet.wire.api.AlterClientQuotasRequest;
import io.brooklet.wire.api.AlterClientQuotasResponse;
import io.brooklet.wire.api.AlterReplicaLogDirsRequest;
import io.brooklet.wire.api.AlterReplicaLogDirsResponse;
import io.brooklet.wire.api.AlterUserScramCredentialsRequest;
import io.brooklet.wire.api.AlterUserScramCredentialsResponse;
import io.brooklet.wire.api.CreateAclsRequest;
import io.brooklet.wire.api.CreateAclsResponse;
import io.brooklet.wire.api.DeleteAclsRequest;
import io.brooklet.wire.api.DeleteAclsResponse;
import io.brooklet.wire.api.DescribeUserScramCredentialsRequest;
import io.brooklet.wire.api.DescribeUserScramCredentialsResponse;
import io.brooklet.wire.api.ElectLeadersRequest;
import io.brooklet.wire.api.ElectLeadersResponse;
import java.util.List;
import java.util.stream.Stream;

/** The refusals of the APIs for security, quotas and replicas. */
record ClusterRefusal(ErrorCode error) {
    Message of(CreateAclsRequest request) {
        return CreateAclsResponse.DEFAULT.withResults(
                Refusal.each(request.creations(), acl -> new CreateAclsResponse.AclCreationResult(error, null)));
    }

    Message of(DeleteAclsRequest request) {
        return DeleteAclsResponse.DEFAULT.withFilterResults(Refusal.each(
                request.filters(), filter -> new DeleteAclsResponse.DeleteAclsFilterResult(error, null, List.of())));
    }

    /** Kafka's admin client reads the error at the top, and others the one beside each user. */
    Message of(DescribeUserScramCredentialsRequest request) {
        return new DescribeUserScramCredentialsResponse(
                0,
                error,
                null,
                Refusal.each(
                        Subjects.orEmpty(request.users()),
                        user -> new DescribeUserScramCredentialsResponse.DescribeUserScramCredentialsResult(
                                user.name(), error, null, List.of())));
    }

    Message of(AlterUserScramCredentialsRequest request) {
        return AlterUserScramCredentialsResponse.DEFAULT.withResults(Stream.concat(
                        request.deletions().stream().map(each -> each.name()),
                        request.upsertions().stream().map(each -> each.name()))
                .distinct()
                .map(user -> new AlterUserScramCredentialsResponse.AlterUserScramCredentialsResult(user, error, null))
                .toList());
    }

    Message of(AlterClientQuotasRequest request) {
        return AlterClientQuotasResponse.DEFAULT.withEntries(Refusal.each(
                request.entries(),
                entry -> new AlterClientQuotasResponse.EntryData(
                        error,
                        null,
                        Refusal.each(
                                entry.entity(),
                                part -> new AlterClientQuotasResponse.EntityData(
                                        part.entityType(), part.entityName())))));
    }

    Message of(ElectLeadersRequest request) {
        return new ElectLeadersResponse(
                0,
                error,
                Refusal.each(
                        Subjects.orEmpty(request.topicPartitions()),
                        topic -> new ElectLeadersResponse.ReplicaElectionResult(
                                topic.topic(),
                                Refusal.each(
                                        topic.partitions(),
                                        index -> new ElectLeadersResponse.PartitionResult(index, error, null)))));
    }

    Message of(AlterReplicaLogDirsRequest request) {
        return AlterReplicaLogDirsResponse.DEFAULT.withResults(request.dirs().stream()
                .flatMap(dir -> dir.topics().stream())
                .map(topic -> new AlterReplicaLogDirsResponse.AlterReplicaLogDirTopicResult(
                        topic.name(),
                        Refusal.each(
                                topic.partitions(),
                                index -> new AlterReplicaLogDirsResponse.AlterReplicaLogDirPartitionResult(
                                        index, error))))
                .toList());
    }
}
