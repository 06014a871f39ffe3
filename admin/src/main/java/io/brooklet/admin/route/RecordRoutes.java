package io.brooklet.admin.route;

import io.brooklet.admin.http.RequestFields;
import io.brooklet.admin.http.Route;
import io.brooklet.admin.operation.AdminOperations;
import io.brooklet.admin.operation.PartitionedRecord;
import io.brooklet.admin.operation.ReadLimit;
import io.brooklet.wire.Bytes;
import io.brooklet.wire.batch.LogRecord;
import io.brooklet.wire.batch.RecordBatch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The routes that write and read whole records. */
record RecordRoutes(AdminOperations operations) {
    private static final List<String> RECORD_FIELDS = List.of(
            "key",
            "keyBase64",
            "keySubject",
            "value",
            "valueBase64",
            "valueSubject",
            "headers",
            "partition",
            "timestamp");

    List<Route> all() {
        return List.of(
                Route.post(
                        "/topics/{topic}/records", List.of("records"), (path, body) -> write(path.text("topic"), body)),
                Route.get(
                        "/topics/{topic}/records",
                        List.of("partition", "offset", "limit", "decode"),
                        (path, query) -> read(path.text("topic"), query)));
    }

    private Object write(String topic, RequestFields body) {
        return describe(operations.write(
                topic,
                body.objects("records", RECORD_FIELDS).stream().map(this::parse).toList()));
    }

    private Object read(String topic, RequestFields query) throws InterruptedException {
        Integer partition = query.has("partition") ? query.integer("partition", 0) : null;
        long offset = query.has("offset") ? query.number("offset", 0, Long.MAX_VALUE) : 0;
        var limit = new ReadLimit(RecordFields.limit(query), RecordFields.MAX_RESPONSE_BYTES);
        operations
                .leaders()
                .awaitElections(
                        operations.inspect(node -> operations.topicAdmin().partitionsOf(topic, partition)));
        List<PartitionedRecord> records = operations.read(topic, partition, offset, limit);
        return describe(query.flag("decode") ? operations.decode(topic, records) : records);
    }

    private PartitionedRecord parse(RequestFields record) {
        List<LogRecord.Header> headers = RecordFields.headers(record);
        long timestampMs =
                record.has("timestamp") ? record.number("timestamp", 0, Long.MAX_VALUE) : RecordBatch.NO_TIMESTAMP;
        return new PartitionedRecord(
                record.has("partition") ? record.integer("partition", 0) : PartitionedRecord.ANY_PARTITION,
                new LogRecord(0, timestampMs, payload(record, "key"), payload(record, "value"), headers));
    }

    /** With a subject, the text is JSON, and is encoded with that subject's latest schema. */
    private @Nullable Bytes payload(RequestFields record, String name) {
        Bytes given = RecordFields.bytes(record, name);
        return given != null && record.has(name + "Subject")
                ? operations.schemas().encode(record.text(name + "Subject"), record.text(name))
                : given;
    }

    private static Object describe(List<PartitionedRecord> records) {
        return Map.of("records", RecordFields.describe(records));
    }
}
