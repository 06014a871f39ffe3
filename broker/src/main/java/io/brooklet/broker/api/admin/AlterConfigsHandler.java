package io.brooklet.broker.api.admin;

import io.brooklet.broker.api.admin.ConfigChanges.Edit;
import io.brooklet.broker.api.admin.ConfigChanges.Target;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.AlterConfigsRequest;
import io.brooklet.wire.api.AlterConfigsResponse;
import io.brooklet.wire.api.AlterConfigsResponse.AlterConfigsResourceResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** AlterConfigs, versions 0 to 2. It replaces a resource's settings, so one that is not named goes back to its default. */
public record AlterConfigsHandler(ConfigChanges changes) implements ApiHandler<AlterConfigsRequest> {

    @Override
    public CompletableFuture<AlterConfigsResponse> handle(Request request, AlterConfigsRequest alteration) {
        List<Target> targets = alteration.resources().stream()
                .map(resource -> new Target(
                        resource.resourceType(),
                        resource.resourceName(),
                        resource.configs().stream()
                                .map(config -> new Edit(config.name(), ConfigChanges.SET, config.value()))
                                .toList()))
                .toList();
        return changes.apply(
                        request.access(),
                        targets,
                        /* fromNothing= */ true,
                        alteration.validateOnly(),
                        AlterConfigsResourceResponse::new)
                .thenApply(AlterConfigsResponse.DEFAULT::withResponses);
    }

    @Override
    public AlterConfigsResponse errorResponse(AlterConfigsRequest alteration, ErrorCode error) {
        return AlterConfigsResponse.DEFAULT.withResponses(Lists.map(
                alteration.resources(),
                resource -> new AlterConfigsResourceResponse(
                        error, null, resource.resourceType(), resource.resourceName())));
    }
}
