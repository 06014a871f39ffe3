package io.brooklet.broker.node;

import io.brooklet.broker.coordinator.Coordinators;
import io.brooklet.broker.replication.Quorum;
import io.brooklet.broker.request.RequestInterceptor;
import io.brooklet.broker.schema.RegisteredSchemas;
import io.brooklet.wire.Bytes;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The points at which code outside this module changes how a broker runs.
 *
 * @param environment the disk, the clock and the randomness
 * @param interceptors makes the request interceptor for each run of the broker
 * @param schemas is asked only for a topic that validates schema ids
 * @param adminRequests see {@link Quorum#answerWith}. It is null for a single broker
 * @param unpooledBuffers must be true if the broker can be killed while the JVM lives on, which would leak pooled network buffers
 */
public record BrokerHooks(
        BrokerEnvironment environment,
        Function<Coordinators, RequestInterceptor> interceptors,
        RegisteredSchemas schemas,
        @Nullable UnaryOperator<Bytes> adminRequests,
        boolean unpooledBuffers) {}
