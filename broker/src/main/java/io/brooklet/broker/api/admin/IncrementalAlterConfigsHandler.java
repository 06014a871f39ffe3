package io.brooklet.broker.api.admin;

import io.brooklet.broker.api.admin.ConfigChanges.Edit;
import io.brooklet.broker.api.admin.ConfigChanges.Target;
import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Lists;
import io.brooklet.broker.request.Request;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.IncrementalAlterConfigsRequest;
import io.brooklet.wire.api.IncrementalAlterConfigsResponse;
import io.brooklet.wire.api.IncrementalAlterConfigsResponse.AlterConfigsResourceResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** IncrementalAlterConfigs, versions 0 and 1. It changes only the settings that it names. */
public record IncrementalAlterConfigsHandler(ConfigChanges changes)
        implements ApiHandler<IncrementalAlterConfigsRequest> {

    @Override
    public CompletableFuture<IncrementalAlterConfigsResponse> handle(
            Request request, IncrementalAlterConfigsRequest alteration) {
        List<Target> targets = alteration.resources().stream()
                .map(resource -> new Target(
                        resource.resourceType(),
                        resource.resourceName(),
                        resource.configs().stream()
                                .map(config -> new Edit(config.name(), config.configOperation(), config.value()))
                                .toList()))
                .toList();
        return changes.apply(
                        request.access(),
                        targets,
                        /* fromNothing= */ false,
                        alteration.validateOnly(),
                        AlterConfigsResourceResponse::new)
                .thenApply(IncrementalAlterConfigsResponse.DEFAULT::withResponses);
    }

    @Override
    public IncrementalAlterConfigsResponse errorResponse(IncrementalAlterConfigsRequest alteration, ErrorCode error) {
        return IncrementalAlterConfigsResponse.DEFAULT.withResponses(Lists.map(
                alteration.resources(),
                resource -> new AlterConfigsResourceResponse(
                        error, null, resource.resourceType(), resource.resourceName())));
    }
}
