package io.brooklet.broker.api.cluster;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.Request;
import io.brooklet.coordinator.policy.AclOperation;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.Printable;
import io.brooklet.wire.api.UpdateFeaturesRequest;
import io.brooklet.wire.api.UpdateFeaturesResponse;
import java.util.ArrayList;
import java.util.List;

/** UpdateFeatures, versions 0 to 2. Unlike Kafka's, Brooklet's features stay at their highest levels, so only those can be asked for. */
public record UpdateFeaturesHandler() implements ApiHandler.Immediate<UpdateFeaturesRequest> {
    @Override
    public ErrorCode authorize(Request request, UpdateFeaturesRequest update) {
        return request.access().toCluster(AclOperation.ALTER);
    }

    @Override
    public UpdateFeaturesResponse answer(Request request, UpdateFeaturesRequest update) {
        var results = new ArrayList<UpdateFeaturesResponse.UpdatableFeatureResult>();
        for (UpdateFeaturesRequest.FeatureUpdateKey wanted : update.featureUpdates()) {
            short level = ApiVersionsHandler.FEATURES.getOrDefault(wanted.feature(), (short) 0);
            if (wanted.maxVersionLevel() != level) {
                return new UpdateFeaturesResponse(
                        0,
                        ErrorCode.INVALID_UPDATE_VERSION,
                        "In Brooklet the level of " + Printable.of(wanted.feature()) + " is always " + level + ".",
                        List.of());
            }
            results.add(new UpdateFeaturesResponse.UpdatableFeatureResult(wanted.feature(), ErrorCode.NONE, null));
        }
        return new UpdateFeaturesResponse(0, ErrorCode.NONE, null, results);
    }

    @Override
    public UpdateFeaturesResponse errorResponse(UpdateFeaturesRequest update, ErrorCode error) {
        return UpdateFeaturesResponse.DEFAULT.withErrorCode(error);
    }
}
