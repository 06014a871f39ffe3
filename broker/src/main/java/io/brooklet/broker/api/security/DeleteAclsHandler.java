package io.brooklet.broker.api.security;

import io.brooklet.broker.metadata.Controller;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.policy.Acl;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.policy.PolicyRecord;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Result;
import io.brooklet.wire.api.DeleteAclsRequest;
import io.brooklet.wire.api.DeleteAclsResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** DeleteAcls, versions 0 to 3. An ACL that several filters match is reported under the first. */
public record DeleteAclsHandler(Controller controller) implements ApiHandler<DeleteAclsRequest> {
    @Override
    public ErrorCode authorize(Request request, DeleteAclsRequest deletion) {
        return request.access().toCluster(AclOperation.ALTER);
    }

    @Override
    public CompletableFuture<DeleteAclsResponse> handle(Request request, DeleteAclsRequest deletion) {
        boolean enabled = request.access().authorizer() != null;
        return controller
                .<DeleteAclsRequest.DeleteAclsFilter, List<Acl>>each(
                        deletion.filters(),
                        (machine, step, sent) -> !enabled
                                ? Result.failed(AclFilter.NO_AUTHORIZER)
                                : filterOf(sent).select(machine.policies()).map(toRemove -> {
                                    toRemove.forEach(
                                            acl -> step.append(new PolicyRecord.AclChange(acl, false).encode()));
                                    return toRemove;
                                }))
                .thenApply(results -> DeleteAclsResponse.DEFAULT.withFilterResults(
                        results.stream().map(DeleteAclsHandler::report).toList()));
    }

    @Override
    public DeleteAclsResponse errorResponse(DeleteAclsRequest deletion, ErrorCode error) {
        return DeleteAclsResponse.DEFAULT.withFilterResults(Lists.map(
                deletion.filters(), filter -> new DeleteAclsResponse.DeleteAclsFilterResult(error, null, List.of())));
    }

    private static AclFilter filterOf(DeleteAclsRequest.DeleteAclsFilter sent) {
        return new AclFilter(
                sent.resourceTypeFilter(),
                sent.resourceNameFilter(),
                sent.patternTypeFilter(),
                sent.principalFilter(),
                sent.hostFilter(),
                sent.operation(),
                sent.permissionType());
    }

    private static DeleteAclsResponse.DeleteAclsFilterResult report(Result<List<Acl>> result) {
        return new DeleteAclsResponse.DeleteAclsFilterResult(
                result.errorCode(),
                result.errorMessage(),
                result.fold(deleted -> deleted, failure -> List.<Acl>of()).stream()
                        .map(acl -> new DeleteAclsResponse.DeleteAclsMatchingAcl(
                                ErrorCode.NONE,
                                null,
                                acl.resources().type().code(),
                                acl.resources().name(),
                                acl.resources().patternType(),
                                acl.principal(),
                                acl.host(),
                                acl.operation().code(),
                                acl.permissionType()))
                        .toList());
    }
}
