package io.brooklet.broker.api.cluster;

import io.brooklet.broker.request.ApiHandler;
import io.brooklet.broker.request.ClusterView;
import io.brooklet.broker.request.Request;
import io.brooklet.wire.ApiInfo;
import io.brooklet.wire.ErrorCode;
import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ApiVersionsRequest;
import io.brooklet.wire.api.ApiVersionsResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** ApiVersions, versions 0 to 5. Each feature is fixed at its highest level. */
public record ApiVersionsHandler(ClusterView cluster) implements ApiHandler.Immediate<ApiVersionsRequest> {
    private static final int FIRST_VERSION_WITH_SOFTWARE = 3;
    /** Clients before this fail to parse a feature whose lowest level is 0. */
    private static final int FIRST_VERSION_WITH_LEVEL_ZERO = 4;

    /** A producer that sees {@code transaction.version} 2 speaks the protocol of KIP-890.  */
    static final Map<String, Short> FEATURES = Map.of(
            "transaction.version",
            (short) 2,
            "group.version",
            (short) 1,
            "streams.version",
            (short) 1,
            "share.version",
            (short) 2);

    private static final Pattern SOFTWARE = Pattern.compile("[a-zA-Z0-9]([a-zA-Z0-9.-]*[a-zA-Z0-9])?");

    /** A client newer than the broker gets this in the oldest layout, and asks again on the same connection. */
    public static ApiVersionsResponse unsupportedVersion() {
        return ApiVersionsResponse.DEFAULT
                .withErrorCode(ErrorCode.UNSUPPORTED_VERSION)
                .withApiKeys(List.of(rangeOf(ApiKey.API_VERSIONS)));
    }

    @Override
    public ApiVersionsResponse answer(Request request, ApiVersionsRequest query) {
        if (request.version() >= FIRST_VERSION_WITH_SOFTWARE) {
            request.connection().trace().nameSoftware(query.clientSoftwareName(), query.clientSoftwareVersion());
        }
        boolean namesSoftware = request.version() < FIRST_VERSION_WITH_SOFTWARE
                || (SOFTWARE.matcher(query.clientSoftwareName()).matches()
                        && SOFTWARE.matcher(query.clientSoftwareVersion()).matches());
        String expectedCluster = query.clusterId();
        if (!namesSoftware || (expectedCluster == null) != (query.nodeId() == -1)) {
            return ApiVersionsResponse.DEFAULT.withErrorCode(ErrorCode.INVALID_REQUEST);
        }
        if (expectedCluster != null
                && !(expectedCluster.equals(cluster.id())
                        && query.nodeId() == cluster.leadership().localNodeId())) {
            return ApiVersionsResponse.DEFAULT.withErrorCode(ErrorCode.REBOOTSTRAP_REQUIRED);
        }
        var apis = new ArrayList<ApiVersionsResponse.ApiVersion>();
        for (ApiKey api : ApiKey.values()) {
            apis.add(rangeOf(api));
        }
        var supported = new ArrayList<ApiVersionsResponse.SupportedFeatureKey>();
        var finalized = new ArrayList<ApiVersionsResponse.FinalizedFeatureKey>();
        FEATURES.forEach((name, level) -> {
            supported.add(new ApiVersionsResponse.SupportedFeatureKey(name, (short) 0, level));
            finalized.add(new ApiVersionsResponse.FinalizedFeatureKey(name, level, level));
        });
        return ApiVersionsResponse.DEFAULT
                .withApiKeys(apis)
                .withSupportedFeatures(request.version() >= FIRST_VERSION_WITH_LEVEL_ZERO ? supported : List.of())
                .withFinalizedFeatures(finalized)
                .withFinalizedFeaturesEpoch(0);
    }

    @Override
    public ApiVersionsResponse errorResponse(ApiVersionsRequest query, ErrorCode error) {
        return ApiVersionsResponse.DEFAULT.withErrorCode(error);
    }

    private static ApiVersionsResponse.ApiVersion rangeOf(ApiKey api) {
        ApiInfo info = api.info();
        return new ApiVersionsResponse.ApiVersion(info.id(), info.oldestVersion(), info.newestVersion());
    }
}
