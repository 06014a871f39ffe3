package io.brooklet.server.api.security;

import io.brooklet.coordinator.policy.Operation;
import io.brooklet.coordinator.policy.Policies;
import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Repeats;
import io.brooklet.server.api.Request;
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
public record DescribeUserScramCredentialsHandler(Policies policies)
        implements Handler.Immediate<DescribeUserScramCredentialsRequest> {
    @Override
    public ErrorCode authorize(Request request, DescribeUserScramCredentialsRequest query) {
        return request.access().toCluster(Operation.DESCRIBE);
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
        Set<String> repeated = Repeats.among(named);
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
}
