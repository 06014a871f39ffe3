package io.brooklet.harness.control;

import io.brooklet.admin.inspect.LogSummary;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.Leaders;
import io.brooklet.admin.operation.LogQueries;
import io.brooklet.admin.operation.OperationException;
import io.brooklet.broker.partition.HostedTopic;
import io.brooklet.broker.schema.RecordPart;
import io.brooklet.broker.schema.SchemaIdFraming;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.TopicPartition;
import io.brooklet.wire.batch.LogRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Looks for records whose schema id the registry does not know, which no deserializer that asks it can read. */
record SchemaHints(AdminOperations operations) {
    /** How many of each partition's last offsets are looked at. */
    private static final int RECENT_RECORDS = 100;

    private static final int MAX_READ_BYTES = 8 << 20;

    /** One hint for each topic that has such a record. */
    List<String> find() {
        var hints = new ArrayList<String>();
        for (HostedTopic hosted : operations.topicAdmin().all()) {
            String hint = null;
            for (Map.Entry<TopicPartition, LogSummary> log : operations
                    .leaders()
                    .askEach(Leaders.partitionsOf(hosted.topic()), LogQueries.Summarize::new)
                    .entrySet()) {
                hint = hint != null
                        ? hint
                        : findIn(log.getKey(), log.getValue().offsets().lastStable());
            }
            if (hint != null) {
                hints.add(hint);
            }
        }
        return hints;
    }

    private @Nullable String findIn(TopicPartition id, long endOffset) {
        try {
            var recent = new LogQueries.Read(id, endOffset - RECENT_RECORDS, RECENT_RECORDS, MAX_READ_BYTES);
            for (LogRecord record : operations.leaders().ask(recent)) {
                for (RecordPart part : RecordPart.values()) {
                    if (hasUnknownId(part.of(record))) {
                        return "The " + part + " at offset " + record.offset() + " of " + id
                                + " has the schema id "
                                + SchemaIdFraming.idOf(part.of(record))
                                + ", which Brooklet's schema registry does not know."
                                + " Do the producer and the consumer have the same schema.registry.url?";
                    }
                }
            }
            return null;
        } catch (OperationException tooLargeOrOffline) {
            return null;
        }
    }

    /** A serialized long has eight bytes, and often starts with a zero too. */
    private boolean hasUnknownId(@Nullable Bytes payload) {
        int id = SchemaIdFraming.idOf(payload);
        return payload != null
                && id != SchemaIdFraming.NO_ID
                && payload.size() != Long.BYTES
                && !(operations.hasSchemas() && operations.schemas().has(id));
    }
}
