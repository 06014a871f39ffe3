package io.brooklet.server.api.admin;

import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.DescribeAclsRequest;
import io.brooklet.wire.api.DescribeAclsResponse;

/**
 * DescribeAcls, versions 0 to 3, answered as by a Kafka that has no authorizer. MirrorMaker 2 asks by default, and takes
 * only this answer for "there are none to copy".
 */
public record DescribeAclsHandler() implements Handler.Immediate<DescribeAclsRequest> {
    @Override
    public DescribeAclsResponse answer(Request request, DescribeAclsRequest query) {
        return DescribeAclsResponse.DEFAULT
                .withErrorCode(ErrorCode.SECURITY_DISABLED)
                .withErrorMessage("Brooklet has no ACLs.");
    }
}
