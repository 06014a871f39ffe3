package io.brooklet.admin.operation;

import io.brooklet.wire.TopicPartition;
import java.io.IOException;

/**
 * Work that is done on the node that leads a partition. An implementation is a record, and it and its answer hold only
 * what {@link QueryCodec} can write.
 *
 * <p>The node that asks may be holding its operations' thread, and the node that answers may be asking it something at the
 * same moment. So a query must not wait for the operations' thread, unless it is never asked from that thread.
 */
public interface LeaderQuery<A> {
    TopicPartition id();

    /** It may throw {@link OperationException}. */
    A answer(Leaders here) throws IOException;
}
