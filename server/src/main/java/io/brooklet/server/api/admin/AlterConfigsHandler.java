package io.brooklet.server.api.admin;

import io.brooklet.server.api.Handler;
import io.brooklet.server.api.Request;
import io.brooklet.server.api.admin.ConfigChanges.Edit;
import io.brooklet.server.api.admin.ConfigChanges.Target;
import io.brooklet.wire.api.AlterConfigsRequest;
import io.brooklet.wire.api.AlterConfigsResponse;
import io.brooklet.wire.api.AlterConfigsResponse.AlterConfigsResourceResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** AlterConfigs, versions 0 to 2. It replaces a resource's settings, so one that is not named goes back to its default. */
public record AlterConfigsHandler(ConfigChanges changes) implements Handler<AlterConfigsRequest> {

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
}
