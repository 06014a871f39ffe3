package io.brooklet.broker.api.security;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.DuplicateNames;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.coordinator.policy.SecurityPolicies;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.DescribeUserScramCredentialsRequest;
import io.brooklet.wire.api.DescribeUserScramCredentialsResponse;
import io.brooklet.wire.api.DescribeUserScramCredentialsResponse.CredentialInfo;
import io.brooklet.wire.api.DescribeUserScramCredentialsResponse.DescribeUserScramCredentialsResult;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** DescribeUserScramCredentials, version 0. It lists what was stored, and not the users in the settings. */
public record DescribeUserScramCredentialsHandler(SecurityPolicies policies)
        implements ApiHandler.Immediate<DescribeUserScramCredentialsRequest> {
    @Override
    public ErrorCode authorize(Request request, DescribeUserScramCredentialsRequest query) {
        return request.access().toCluster(AclOperation.DESCRIBE);
    }

    @Override
    public DescribeUserScramCredentialsResponse answer(Request request, DescribeUserScramCredentialsRequest query) {
        var byUser = new TreeMap<String, List<CredentialInfo>>();
        policies.credentials()
                .forEach((key, credential) -> byUser.computeIfAbsent(key.user(), first -> new ArrayList<>())
                        .add(new CredentialInfo(key.mechanism(), credential.iterations())));
        List<String> named = query.users() == null
                ? List.of()
                : query.users().stream().map(user -> user.name()).toList();
        Set<String> repeated = DuplicateNames.among(named);
        var results = new ArrayList<DescribeUserScramCredentialsResult>();
        for (String user : named.isEmpty() ? byUser.keySet() : new LinkedHashSet<>(named)) {
            List<CredentialInfo> found = byUser.get(user);
            if (repeated.contains(user)) {
                results.add(new DescribeUserScramCredentialsResult(
                        user, ErrorCode.DUPLICATE_RESOURCE, "The request names the user more than once.", List.of()));
            } else if (found == null) {
                results.add(new DescribeUserScramCredentialsResult(
                        user, ErrorCode.RESOURCE_NOT_FOUND, "The user has no stored credential.", List.of()));
            } else {
                results.add(new DescribeUserScramCredentialsResult(user, ErrorCode.NONE, null, found));
            }
        }
        return new DescribeUserScramCredentialsResponse(0, ErrorCode.NONE, null, results);
    }

    /** Kafka's admin client reads the error at the top, and others the one beside each user. */
    @Override
    public DescribeUserScramCredentialsResponse errorResponse(
            DescribeUserScramCredentialsRequest query, ErrorCode error) {
        return new DescribeUserScramCredentialsResponse(
                0,
                error,
                null,
                Lists.map(
                        Lists.orEmpty(query.users()),
                        user -> new DescribeUserScramCredentialsResult(user.name(), error, null, List.of())));
    }
}
