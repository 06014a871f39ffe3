package io.brooklet.server.api;

import io.brooklet.wire.api.ApiKey;
import io.brooklet.wire.api.ApiVersionsResponse;

/** Which versions of each API are served. The newest is always the definitions' newest. */
public final class ServedVersions {
    private ServedVersions() {}

    /** Older versions of these three carry the message formats from before record batches. */
    static int oldest(ApiKey api) {
        return switch (api) {
            case PRODUCE -> 3;
            case FETCH -> 4;
            case LIST_OFFSETS -> 1;
            default -> api.info().oldestVersion();
        };
    }

    /** librdkafka compresses only if Produce 0 is on offer, so Kafka advertises it without serving it, and so do we. */
    public static ApiVersionsResponse.ApiVersion advertised(ApiKey api) {
        int oldest = api == ApiKey.PRODUCE ? 0 : oldest(api);
        return new ApiVersionsResponse.ApiVersion(
                api.info().id(), (short) oldest, api.info().newestVersion());
    }

    static boolean includes(ApiKey api, int version) {
        return version >= oldest(api) && version <= api.info().newestVersion();
    }
}
